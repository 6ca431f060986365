package dev.gmp.scheduler;

/**
 * Hears what held the scheduler back. Calls come from sysmon and the Ms, so an implementation must not block, throw or
 * take a stack: it hands such work to a thread of its own.
 */
public interface Incidents {
    /** Runnable for longer than this is a long wait. */
    long LONG_WAIT_NANOS = 20_000_000;

    /**
     * On sysmon: {@code task} has lost its P after holding it for {@code heldNanos}, and goes on alone on its M.
     * A G that blocks is reported only once it has been blocked for a moment, and that time counts as held.
     * It is reported again, with no {@link #rejoined} between, if it turns from blocking to computing or back.
     *
     * @param blocked whether its M was asleep in the kernel (stuck) rather than computing (a hog)
     */
    void lostProcessor(Task task, Machine machine, int processor, boolean blocked, long heldNanos);

    /** Once after each {@link #lostProcessor}, on the M or on sysmon: the G has unmounted, or has got a P back. */
    void rejoined(Machine machine);

    /** On the M that is about to run {@code task}. At most one call a millisecond from each P. */
    void waitedLong(Task task, Machine machine, long waitedNanos);
}
