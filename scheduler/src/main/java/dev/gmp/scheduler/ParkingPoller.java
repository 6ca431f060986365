package dev.gmp.scheduler;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A poller with no descriptors, for when something else waits for sockets. */
public final class ParkingPoller implements Poller, Poller.Session {
    private volatile boolean interrupted;
    private volatile @Nullable Thread sleeper;

    public ParkingPoller() {}

    @Override
    public void await(long nanos) {
        sleeper = Thread.currentThread();
        if (!interrupted) {
            Parking.park(nanos);
        }
        sleeper = null;
        interrupted = false;
    }

    @Override
    public void interrupt() {
        interrupted = true;
        LockSupport.unpark(sleeper);
    }

    @Override
    public boolean inUse() {
        return false;
    }

    @Override
    public boolean hasEvents() {
        return false;
    }

    @Override
    public int waiters() {
        return 0;
    }

    @Override
    public Session openSession() {
        return this;
    }

    @Override
    public int collect() {
        return 0;
    }

    @Override
    public void deliver() {}

    @Override
    public void close() {}
}
