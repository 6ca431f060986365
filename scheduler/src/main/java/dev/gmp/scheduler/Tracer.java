package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * Hears every transition of a G, an M or a P, on the thread that makes it. Calls come from the switch path, so an
 * implementation must not block, throw, or take a lock that a G can hold.
 */
public interface Tracer {
    /** Why a G left its M. */
    enum Stop {
        YIELD,
        /** Yielded because sysmon asked it to. */
        PREEMPT,
        SLEEP,
        SOCKET,
        LOCK,
        MONITOR,
        PARK,
        END
    }

    /** What made a blocked G runnable. */
    enum Wake {
        THREAD,
        TIMER,
        SOCKET,
        MONITOR
    }

    /** On the starting thread, before the G is queued. */
    void taskCreated(Task task, long parentThreadId, @Nullable Machine on);

    /**
     * Before the G is queued. The JDK may submit a runnable G again, so this can repeat for one wake-up, even while
     * the G is starting to run. {@code wakerThreadId} is 0 when no thread is known.
     */
    void taskWoken(Task task, Wake cause, long wakerThreadId, @Nullable Machine on);

    /** On the M, just before the G mounts. */
    void taskStarted(Task task, Machine on);

    /** In the G itself, back from a park or a yield: the one place where its own stack can be taken cheaply. */
    void taskResumed(Task task);

    /** On the M, after the G has unmounted and before anything can wake it. */
    void taskStopped(Task task, Stop reason, Machine on);

    /** In the G, which is about to block its M: a pinned park or a blocking JDK call. */
    void blockingCallBegan(Task task, Machine on);

    void blockingCallEnded(Task task, Machine on);

    /** On the thief, before the G can run there. */
    void taskStolen(Task task, int fromProcessor, Machine thief);

    void machineStarted(Machine machine);

    void machineSpins(Machine machine);

    /** {@code watching}: it sleeps in the poller, for sockets and timers. */
    void machineParks(Machine machine, boolean watching);

    void machineUnparked(Machine machine);

    void machineExits(Machine machine);

    /** On the M, once it owns the P. */
    void processorAcquired(int processor, Machine machine);

    /** On the M, while it still owns the P. */
    void processorReleased(int processor, Machine machine);

    /** On sysmon, before another M can have the P. {@code task} is null if the M was between Gs. */
    void processorRetaken(int processor, Machine from, @Nullable Task task, boolean blocked);

    void processorsResized(int before, int after);
}
