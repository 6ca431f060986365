package dev.gmp.cli.wire;

import java.io.Serializable;
import java.util.List;

/**
 * The virtual threads of a JVM. They are looked at one after another while the service runs on.
 *
 * @param virtualThreads how many were looked at
 * @param leakAgeNanos the wait from which a thread counts towards {@link Group#longWaiters}
 * @param deadlockCount all that were found; {@code deadlocks} may hold fewer
 * @param notes what could not be seen, and why
 */
public record Census(
        long virtualThreads,
        long leakAgeNanos,
        List<Group> groups,
        int deadlockCount,
        List<Deadlock> deadlocks,
        List<String> notes)
        implements Serializable {

    /** A thread, virtual or not. */
    public record Member(long id, String name, boolean virtual) implements Serializable {
        public static Member of(Thread thread) {
            return new Member(thread.threadId(), thread.getName(), thread.isVirtual());
        }
    }

    /**
     * Threads that do the same thing with the same stack.
     *
     * @param pinned whether each blocks a carrier
     * @param oldest the thread that has been at it longest, for {@code oldestNanos}
     */
    public record Group(
            Activity activity,
            boolean pinned,
            long count,
            long longWaiters,
            Member oldest,
            long oldestNanos,
            List<StackTraceElement> stack)
            implements Serializable {

        /** Pools and listeners wait for good too, but seldom so many in one place. */
        public static final int LEAK_SIZE = 100;

        public boolean isLeakSuspect() {
            return longWaiters >= LEAK_SIZE && (activity == Activity.WAITING || activity == Activity.MONITOR);
        }
    }

    /** Each thread waits for a lock that the next one holds, and the last for one of the first. */
    public record Deadlock(List<Waiter> cycle) implements Serializable {}

    /** A thread in a deadlock; {@code lock} says in words what it waits for. */
    public record Waiter(Member thread, String lock, List<StackTraceElement> stack) implements Serializable {}
}
