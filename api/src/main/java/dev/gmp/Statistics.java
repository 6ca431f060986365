package dev.gmp;

import java.time.Duration;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The scheduler at about one moment. It is read while threads run, so the parts need not add up exactly.
 *
 * @param uptime time since the scheduler started
 * @param procs Ps
 * @param idleProcs Ps with nothing to run
 * @param carriers OS threads (Ms), in any state
 * @param blockedCarriers Ms that a virtual thread blocks, and that have lost their P
 * @param hogCarriers Ms on which a virtual thread computes past its slice, and that have lost their P
 * @param virtualThreads virtual threads that have started and not ended
 * @param queuedThreads virtual threads that are runnable and wait for a P
 * @param oldestWait how long the longest-waiting thread at the head of a run queue has waited
 * @param socketsWaitedOn sockets on which a thread is parked, once for each direction
 * @param queueWait time from runnable to running, over the recent window
 * @param timerLateness time from due to fired, over the recent window
 * @param runs times that a virtual thread was given a carrier, since the start
 * @param steals threads that one P took from another, since the start
 * @param retakes Ps taken from a blocked M, since the start
 * @param preemptions threads that yielded when asked or lost their P while computing, since the start
 */
public record Statistics(
        Duration uptime,
        int procs,
        int idleProcs,
        int carriers,
        int blockedCarriers,
        int hogCarriers,
        long virtualThreads,
        long queuedThreads,
        Duration oldestWait,
        int socketsWaitedOn,
        Percentiles queueWait,
        Percentiles timerLateness,
        long runs,
        long steals,
        long retakes,
        long preemptions) {

    /**
     * A sampled delay, rounded up by at most an eighth; zero where nothing was sampled. The recent window is the last
     * ten seconds or, if the metrics are read less often than that, the time since they were last read.
     *
     * @param p50 the median
     * @param p99 the 99th percentile
     * @param max the longest sample
     */
    public record Percentiles(Duration p50, Duration p99, Duration max) {}

    static Statistics of(Map<String, Long> values) {
        ToLongFunction<String> value = name -> values.getOrDefault(name, 0L);
        return new Statistics(
                Duration.ofNanos(value.applyAsLong("uptime")),
                (int) value.applyAsLong("procs"),
                (int) value.applyAsLong("idleProcs"),
                (int) value.applyAsLong("carriers"),
                (int) value.applyAsLong("blockedCarriers"),
                (int) value.applyAsLong("hogCarriers"),
                value.applyAsLong("virtualThreads"),
                value.applyAsLong("queuedThreads"),
                Duration.ofNanos(value.applyAsLong("oldestWait")),
                (int) value.applyAsLong("socketsWaitedOn"),
                percentiles(value, "queueWait"),
                percentiles(value, "timerLateness"),
                value.applyAsLong("runs"),
                value.applyAsLong("steals"),
                value.applyAsLong("retakes"),
                value.applyAsLong("preemptions"));
    }

    private static Percentiles percentiles(ToLongFunction<String> value, String name) {
        return new Percentiles(
                Duration.ofNanos(value.applyAsLong(name + ".p50")),
                Duration.ofNanos(value.applyAsLong(name + ".p99")),
                Duration.ofNanos(value.applyAsLong(name + ".max")));
    }
}
