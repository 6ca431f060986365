package dev.gmp.linux;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One direction of one descriptor: where an edge meets the one thread that waits for it.
 *
 * <p>An edge is kept until the waiter has cleared it, and the waiter clears it <i>before</i> it tries its system call
 * again. So whatever arrives after a failed try leaves an edge that is still there, or still in the kernel. A stale edge
 * costs only one more try.
 */
final class Readiness {
    private static final AtomicReferenceFieldUpdater<Readiness, Object> STATE =
            AtomicReferenceFieldUpdater.newUpdater(Readiness.class, Object.class, "state");
    private static final Object READY = new Object();

    /** Null, {@link #READY}, or the waiting thread. */
    private volatile @Nullable Object state;

    /** For any thread. */
    @SuppressWarnings("ReferenceEquality") // a marker
    void signal() {
        if (state != READY && STATE.getAndSet(this, READY) instanceof Thread waiter) {
            LockSupport.unpark(waiter);
        }
    }

    /** False if an edge has come already. Either way {@link #clear} must follow. */
    boolean enlist(Thread waiter) {
        return STATE.compareAndSet(this, null, waiter);
    }

    void clear() {
        if (state != null) {
            state = null;
        }
    }

    boolean hasWaiter() {
        return state instanceof Thread;
    }
}
