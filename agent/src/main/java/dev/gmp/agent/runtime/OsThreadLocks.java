package dev.gmp.agent.runtime;

import jdk.internal.vm.Continuation;

/** Ties the current virtual thread to its carrier by pinning it. Its parks then block that thread and hand its P off. */
public final class OsThreadLocks {
    /** Each yield gets a G off a demoted carrier, unless it is pinned there. */
    private static final int MOST_YIELDS = 3;

    private OsThreadLocks() {}

    @SuppressWarnings("ThreadPriorityCheck") // this scheduler honours it
    public static void lock() {
        for (int i = 0; i < MOST_YIELDS && ownCarrier().isDemoted(); i++) {
            ownCarrier().leaveAtNextYield();
            Thread.yield();
        }
        Carrier carrier = ownCarrier();
        if (!carrier.isLocked()) {
            Continuation.pin();
        }
        carrier.lock();
    }

    public static void unlock() {
        Carrier carrier = ownCarrier();
        if (!carrier.isLocked()) {
            throw new IllegalStateException("This thread is not locked to its OS thread");
        }
        carrier.unlock();
        if (!carrier.isLocked()) {
            Continuation.unpin();
        }
    }

    private static Carrier ownCarrier() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier == null || Jdk.taskOf(Thread.currentThread()) == null) {
            throw new IllegalStateException("Only a virtual thread that gmp runs can be locked to its OS thread");
        }
        return carrier;
    }
}
