package dev.gmp.cli.wire;

import java.io.Serializable;
import java.util.List;

/**
 * One screen of {@code top}. Delays, {@code events} and {@link Proc#runs} cover the last {@code intervalNanos}.
 *
 * @param machines Ms by state
 * @param culprits some of the threads that keep an M to themselves
 */
public record Vitals(
        long uptimeNanos,
        long intervalNanos,
        long virtualThreads,
        long queued,
        long globalQueue,
        long oldestWaitNanos,
        int socketsWaitedOn,
        long timers,
        Delay queueWait,
        Delay timerLateness,
        List<Tally> machines,
        List<Tally> events,
        List<Proc> procs,
        List<Culprit> culprits)
        implements Serializable {

    /** Percentiles in nanoseconds. */
    public record Delay(long samples, long p50, long p90, long p99, long max) implements Serializable {}

    /** How many of something. */
    public record Tally(String name, long count) implements Serializable {}

    /** One P; {@code machine} is -1 while it is idle. */
    public record Proc(int id, int machine, int queued, int timers, long runs) implements Serializable {}

    /** A hog, or a thread that blocks its M. */
    public record Culprit(
            int machine,
            int nice,
            Activity activity,
            Census.Member thread,
            long forNanos,
            List<StackTraceElement> stack)
            implements Serializable {}
}
