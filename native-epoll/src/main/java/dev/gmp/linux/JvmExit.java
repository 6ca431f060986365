package dev.gmp.linux;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** HotSpot delays its exit by 300 ms while any thread is in a native call, so the last waits are made in Java. */
public final class JvmExit implements Runnable {
    private static final long NAP_NANOS = 1_000_000;

    /** Written once, by the thread that exits. */
    private static volatile boolean begun;

    private final TimerAlarm alarm;
    private final @Nullable Epoll epoll;

    public JvmExit(TimerAlarm alarm, @Nullable Epoll epoll) {
        this.alarm = alarm;
        this.epoll = epoll;
    }

    /** To be run after all other shutdown hooks. */
    @Override
    public void run() {
        begun = true;
        alarm.set(0);
        if (epoll != null) {
            epoll.interrupt();
        }
    }

    /** Stands in for a native wait once the exit has begun. Any wait may end early. */
    static boolean napped() {
        if (!begun) {
            return false;
        }
        LockSupport.parkNanos(NAP_NANOS);
        return true;
    }
}
