package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** A G: something that is submitted, runs until it stops, and may be submitted again. It carries its own timer. */
public abstract class Task {
    private static final VarHandle DEADLINE = Fields.handle(MethodHandles.lookup(), "deadline", long.class);
    private static final VarHandle LISTED = Fields.handle(MethodHandles.lookup(), "listedDeadline", long.class);

    /** When its timer is due, or 0. Set by the M that it has just left; cleared by the G or by whoever fires it. */
    volatile long deadline;

    /** The time of its one valid entry in a {@link TimerSet}, or 0. Changed by compare-and-set only. */
    volatile long listedDeadline;

    /** Written before {@link #deadline}, and read after it. */
    @Nullable
    Runnable timeoutAction;

    /** The set that last listed it: a hint for purging. */
    short timerSet;

    /** When it last stopped or became runnable, roughly; exactly if {@link #sampled}. */
    long since;

    /** Whether its current wait is being timed. */
    boolean sampled;

    /** Whether it has ever run. */
    boolean started;

    /** Whether its last run lost its P by computing. */
    boolean hog;

    /** Guarded by the monitor of {@link Stranded}, and linked to itself when last. */
    @Nullable
    Task nextStranded;

    private @Nullable Object traceState;

    protected Task() {}

    /**
     * Runs it until it stops. It must do nothing if it is not runnable: the JDK submits some threads twice, and so does
     * the scheduler when it recovers from a stack overflow or a full heap.
     */
    protected abstract void run(Machine machine);

    /** Its timer is due. Called on an M, which holds no lock. */
    protected abstract void timedOut(@Nullable Runnable action);

    public abstract long id();

    /** Null once it has ended. */
    public abstract @Nullable Thread thread();

    /** The timer's entry stays listed, to be used again or purged. */
    protected final void cancelTimer() {
        DEADLINE.setRelease(this, 0L);
    }

    final boolean claimDeadline(long due) {
        return DEADLINE.compareAndSet(this, due, 0L);
    }

    final boolean relist(long from, long to) {
        return LISTED.compareAndSet(this, from, to);
    }

    /** The {@link System#nanoTime()}, to a millisecond or so, at which it last stopped or became runnable. */
    public final long sinceNanos() {
        return Clock.toNanoTime(since);
    }

    public final @Nullable Object traceState() {
        return traceState;
    }

    public final void setTraceState(@Nullable Object state) {
        traceState = state;
    }
}
