package dev.gmp.scheduler;

import java.util.concurrent.locks.LockSupport;

/** How the scheduler's own threads sleep. */
final class Parking {
    private Parking() {}

    /** May return early. Drops an interrupt, which an application can send to any thread and would end every park. */
    static void park(long nanos) {
        Thread.interrupted();
        LockSupport.parkNanos(nanos);
    }
}
