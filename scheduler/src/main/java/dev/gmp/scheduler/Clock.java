package dev.gmp.scheduler;

/** Monotonic nanoseconds that start just above 0, so that times compare with {@code <} and 0 can mean "none". */
final class Clock {
    static final long NEVER = Long.MAX_VALUE;
    static final long MICROSECOND = 1_000;
    static final long MILLISECOND = 1_000_000;
    static final long SECOND = 1_000_000_000;

    private static final long ORIGIN = System.nanoTime() - SECOND;

    private Clock() {}

    static long now() {
        return fromNanoTime(System.nanoTime());
    }

    static long fromNanoTime(long nanoTime) {
        return nanoTime - ORIGIN;
    }

    /** Saturates, since applications pass {@code Long.MAX_VALUE} for "no timeout". */
    static long after(long now, long delay) {
        return delay < NEVER - now ? now + delay : NEVER;
    }

    static long toNanoTime(long time) {
        return time + ORIGIN;
    }

    static void spinFor(long nanos) {
        long end = now() + nanos;
        while (now() < end) {
            Thread.onSpinWait();
        }
    }
}
