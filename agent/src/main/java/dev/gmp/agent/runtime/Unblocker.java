package dev.gmp.agent.runtime;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets JDK 25's unblocker thread nap while {@link MonitorWaiters} does all its work for it.
 *
 * <p>Each time that it waits for more, the next monitor exit pays for waking it, only for it to find the thread resumed
 * already. A nap costs the JVM's list nothing, and ends by itself, so a wake-up can be late by one nap and never lost.
 */
final class Unblocker {
    private static final long NAP_NANOS = 500_000;

    /** Since the unblocker last looked. Both are written only when they change, so the Ms share them cheaply. */
    private static volatile boolean bypassed;

    private static volatile boolean needed;
    private static volatile @Nullable Thread napping;

    private Unblocker() {}

    static void bypassed() {
        if (!bypassed) {
            bypassed = true;
        }
    }

    /** A thread has stopped on a monitor, and no M knows who will resume it. */
    static void needed() {
        if (!needed) {
            needed = true;
            LockSupport.unpark(napping);
        }
    }

    /** By the unblocker. */
    static void napIfBypassed() {
        napping = Thread.currentThread();
        if (bypassed && !needed) {
            bypassed = false;
            LockSupport.parkNanos(NAP_NANOS);
        } else {
            needed = false;
        }
        napping = null;
    }
}
