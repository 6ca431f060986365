package dev.gmp.agent.manage;

import dev.gmp.scheduler.Histogram;
import java.util.Map;

/** The attributes of {@code dev.gmp:type=Scheduler}. */
public interface SchedulerMXBean {
    /** A delay, rounded up by at most an eighth; zero where nothing was sampled. */
    record Percentiles(long samples, long p50Nanos, long p90Nanos, long p99Nanos, long p999Nanos, long maxNanos) {
        static Percentiles of(Histogram delays) {
            return new Percentiles(
                    delays.count(),
                    delays.percentileNanos(50),
                    delays.percentileNanos(90),
                    delays.percentileNanos(99),
                    delays.percentileNanos(99.9),
                    delays.percentileNanos(100));
        }
    }

    void setProcs(int procs);

    @Meaning("Number of Ps; writing it resizes the scheduler")
    int getProcs();

    @Meaning("Ps with nothing to run")
    int getIdleProcs();

    @Meaning("Time since the scheduler started")
    long getUptimeMillis();

    @Meaning("Virtual threads that have started and not ended")
    long getVirtualThreads();

    @Meaning("Runnable virtual threads that wait for a P, in all queues")
    long getQueuedThreads();

    @Meaning("Runnable virtual threads that are in no P's queue")
    long getGlobalQueueDepth();

    @Meaning("Runnable virtual threads in each P's queue")
    Map<Integer, Integer> getQueueDepths();

    @Meaning("How long the longest-waiting thread at the head of a run queue has waited")
    long getOldestWaitNanos();

    @Meaning("Sockets on which a thread is parked, once for each direction")
    int getSocketsWaitedOn();

    @Meaning("Pending timers, with cancelled ones that are not yet purged")
    long getTimers();

    @Meaning("Ms in any state")
    int getCarriers();

    @Meaning("Ms that are running, spinning, idle, blocked or carrying a hog")
    Map<String, Integer> getCarriersByState();

    @Meaning("Time from runnable to running, sampled since the start")
    Percentiles getQueueWait();

    @Meaning("Time from runnable to running, sampled in the recent window")
    Percentiles getRecentQueueWait();

    @Meaning("Time from due to fired, sampled since the start")
    Percentiles getTimerLateness();

    @Meaning("Time from due to fired, sampled in the recent window")
    Percentiles getRecentTimerLateness();

    @Meaning("Length of the recent window: ten seconds, or back to the last reading before that")
    long getRecentWindowMillis();

    @Meaning("Virtual threads started")
    long getThreadsStartedTotal();

    @Meaning("Virtual threads ended")
    long getThreadsEndedTotal();

    @Meaning("Times that a virtual thread was given a carrier")
    long getRunsTotal();

    @Meaning("Pushes to and takes from the global queues")
    long getGlobalQueueOperationsTotal();

    @Meaning("Tries at another P's queue")
    long getStealAttemptsTotal();

    @Meaning("Virtual threads taken from another P")
    long getStealsTotal();

    @Meaning("Times that a sleeping M was woken, or a new one asked for")
    long getWakeUpsTotal();

    @Meaning("Ms started")
    long getCarriersStartedTotal();

    @Meaning("Ps that an M gave up because it was about to block")
    long getHandOffsTotal();

    @Meaning("Ps taken from a blocked M")
    long getRetakesTotal();

    @Meaning("Virtual threads that yielded when asked, or lost their P while computing")
    long getPreemptionsTotal();

    @Meaning("Timers fired")
    long getTimersFiredTotal();

    @Meaning("Polls of the network")
    long getNetworkPollsTotal();
}
