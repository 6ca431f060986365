package dev.gmp.agent.runtime;

/**
 * Keeps an interrupt from reaching a carrier that has gone on to another thread, with no lock at each unmount.
 *
 * <p>An interrupter, holding the thread's interrupt lock, sets its status and then reads its carrier. The carrier clears
 * that link, passes the fence of the thread's next state, and then reads the status. One of the two sees the other: if
 * the status is set, the carrier waits for the lock, and the JDK's next mount clears what the interrupter left on it.
 * Clearing the status takes the same lock.
 */
final class Interrupters {
    private Interrupters() {}

    /** In place of the JDK's locked step of an unmount. */
    static void leaveCarrier(Thread thread) {
        if (Jdk.taskOf(thread) != null) {
            Jdk.clearCarrier(thread);
        } else {
            synchronized (Jdk.interruptLock(thread)) {
                Jdk.clearCarrier(thread);
            }
        }
    }

    /** By the carrier, between two threads. */
    static void awaitThoseOf(Thread unmounted) {
        if (unmounted.isInterrupted()) {
            synchronized (Jdk.interruptLock(unmounted)) {
                // Only waits.
            }
        }
    }
}
