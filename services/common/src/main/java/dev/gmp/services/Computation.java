package dev.gmp.services;

import java.util.concurrent.atomic.LongAdder;

/**
 * The work of /cpu: about 200 ms of arithmetic at 3 GHz that never blocks. It is a fixed amount and not a deadline, so
 * a request that is preempted does not get away with doing less.
 */
final class Computation {
    private static final int SLICES = 1000;
    private static final int STEPS_PER_SLICE = 100_000;
    private static final LongAdder slicesDone = new LongAdder();
    private static volatile boolean cancelled;

    private Computation() {}

    static long run() {
        long x = 88172645463325252L;
        for (int slice = 0; slice < SLICES && !cancelled; slice++) {
            x = slice(x);
            slicesDone.increment();
        }
        return x;
    }

    /** In requests, with the finished part of those under way. */
    static double progress() {
        return slicesDone.doubleValue() / SLICES;
    }

    static void setCancelled(boolean value) {
        cancelled = value;
    }

    private static long slice(long seed) {
        long x = seed;
        for (int i = 0; i < STEPS_PER_SLICE; i++) {
            x ^= x << 13;
            x ^= x >>> 7;
            x ^= x << 17;
        }
        return x;
    }
}
