package dev.gmp.linux;

import dev.gmp.scheduler.Alarm;
import java.io.IOException;

/** An alarm on a timerfd, which other threads move without waking the sleeper. */
public final class TimerAlarm implements Alarm {
    private static final int CLOCK_MONOTONIC = 1;

    /** For when the heap is full: an alarm may always come early. */
    private static final long[] IN_A_MILLISECOND = {0, 0, 0, 1_000_000};

    private final Libc.Block expirations = new Libc.Block(Long.BYTES);
    private final int fd;

    public TimerAlarm() throws IOException {
        fd = Libc.check(Libc.timerfd_create(CLOCK_MONOTONIC, Libc.CLOEXEC), "timerfd_create");
    }

    @Override
    public void set(long delayNanos) {
        // A delay of 0 would turn it off.
        long nanos = Math.max(1, delayNanos);
        long[] times;
        try {
            times = new long[] {0, 0, nanos / Libc.NANOS_PER_SECOND, nanos % Libc.NANOS_PER_SECOND};
        } catch (OutOfMemoryError e) {
            times = IN_A_MILLISECOND;
        }
        Libc.timerfd_settime(fd, 0, times, 0);
    }

    @Override
    public void await() {
        if (!JvmExit.napped()) {
            Libc.read(fd, expirations.address, Long.BYTES);
        }
    }
}
