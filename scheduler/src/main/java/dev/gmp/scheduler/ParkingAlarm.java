package dev.gmp.scheduler;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** An alarm in plain Java. Moving it wakes the sleeper for a moment. */
public final class ParkingAlarm implements Alarm {
    private volatile long deadline = Clock.NEVER;
    private volatile @Nullable Thread sleeper;

    public ParkingAlarm() {}

    @Override
    public void set(long delayNanos) {
        deadline = Clock.after(Clock.now(), delayNanos);
        LockSupport.unpark(sleeper);
    }

    @Override
    public void await() {
        sleeper = Thread.currentThread();
        for (long left; (left = deadline - Clock.now()) > 0; ) {
            Parking.park(left);
        }
        sleeper = null;
    }
}
