package dev.gmp.bench.workload;

import java.util.concurrent.atomic.LongAdder;

/** What every workload is made of: threads that repeat a step, and a count of the operations done. */
final class Load {
    static final LongAdder OPERATIONS = new LongAdder();

    /** A fixed amount, so that every side does the same work. It takes 1 µs at about 4 GHz. */
    private static final int STEPS_PER_MICROSECOND = 1000;

    interface Step {
        void run() throws Exception;
    }

    private Load() {}

    /** Repeats {@code step} on a new virtual thread, counting operations a batch at a time. */
    static void forever(int batch, Step step) {
        go(() -> repeat(batch, step));
    }

    static void foreverOnPlatformThread(int batch, Step step) {
        onPlatformThread(() -> repeat(batch, step));
    }

    static void onPlatformThread(Step step) {
        Thread.ofPlatform().start(() -> runUnchecked(step));
    }

    /** Repeats {@code step} on a new virtual thread. The step counts its own operations, if any. */
    static void uncounted(Step step) {
        go(() -> {
            while (true) {
                step.run();
            }
        });
    }

    static Thread go(Step step) {
        return Thread.startVirtualThread(() -> runUnchecked(step));
    }

    static void times(int count, Runnable action) {
        for (int i = 0; i < count; i++) {
            action.run();
        }
    }

    /** Arithmetic with no call, allocation or shared write. */
    static void work(int microseconds) {
        long x = microseconds;
        for (int i = microseconds * STEPS_PER_MICROSECOND; i > 0; i--) {
            x = x * 6364136223846793005L + (x >>> 31);
        }
        if (x == Long.MIN_VALUE) {
            OPERATIONS.increment(); // uses the result, or the compiler would drop the loop
        }
    }

    private static void repeat(int batch, Step step) throws Exception {
        while (true) {
            for (int i = 0; i < batch; i++) {
                step.run();
            }
            OPERATIONS.add(batch);
        }
    }

    private static void runUnchecked(Step step) {
        try {
            step.run();
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
