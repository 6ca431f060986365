package dev.gmp.agent.manage;

import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** {@code waiter} cannot go on until {@code holder} lets go of {@code lock}, which is given in words. */
record Wait(Thread waiter, String lock, Thread holder) {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long OWNER =
            UNSAFE.objectFieldOffset(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

    /** The wait for a {@code java.util.concurrent} lock, if any. One with a timeout ends by itself, and is none. */
    static @Nullable Wait onConcurrentLock(Thread thread) {
        if (LockSupport.getBlocker(thread) instanceof AbstractOwnableSynchronizer lock
                && thread.getState() == Thread.State.WAITING
                && UNSAFE.getReferenceVolatile(lock, OWNER) instanceof Thread holder) {
            return new Wait(thread, "a " + lock.getClass().getNestHost().getName(), holder);
        }
        return null;
    }
}
