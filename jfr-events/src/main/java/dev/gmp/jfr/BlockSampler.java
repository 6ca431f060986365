package dev.gmp.jfr;

/**
 * Chooses the blocks whose stack is taken, for one M. A stack costs microseconds, so a block is chosen with a chance in
 * proportion to its length, up to certainty at a threshold; the threshold moves to keep the rate of stacks bounded. As
 * each sample carries the inverse of its chance, sums over samples are unbiased wherever the threshold stands.
 */
final class BlockSampler {
    /** With {@link #WINDOW_NANOS}, about 1,000 stacks a second: 0.4% of a core for deep ones. */
    static final int STACKS_PER_WINDOW = 20;

    static final long WINDOW_NANOS = 20_000_000;

    private static final long LOWEST_THRESHOLD = 1_000;
    private static final long HIGHEST_THRESHOLD = 1L << 50;

    private long thresholdNanos = LOWEST_THRESHOLD;
    private long windowStart;
    private int stacksInWindow;
    private long random;

    BlockSampler(long seed, long nowNanos) {
        random = seed;
        windowStart = nowNanos;
    }

    /** How many blocks this one stands for, or 0 if it is not chosen. */
    float weigh(long blockedNanos, long nowNanos) {
        relax(nowNanos);
        double chance = Math.min(1, (double) blockedNanos / thresholdNanos);
        if (nextFraction() >= chance) {
            return 0;
        }
        if (++stacksInWindow >= STACKS_PER_WINDOW) {
            thresholdNanos = Math.min(HIGHEST_THRESHOLD, thresholdNanos * 2);
            windowStart = nowNanos;
            stacksInWindow = 0;
        }
        return (float) (1 / chance);
    }

    /** Halves the threshold for each window that has passed without filling up. */
    private void relax(long nowNanos) {
        long elapsed = nowNanos - windowStart;
        if (elapsed >= WINDOW_NANOS) {
            long halvings = Math.min(Long.SIZE - 1, elapsed / WINDOW_NANOS);
            thresholdNanos = Math.max(LOWEST_THRESHOLD, thresholdNanos >> halvings);
            windowStart = nowNanos;
            stacksInWindow = 0;
        }
    }

    /** Knuth's linear congruential generator: no shared state, and no class to load on an M. */
    private double nextFraction() {
        random = random * 6364136223846793005L + 1442695040888963407L;
        return (random >>> 11) * 0x1.0p-53;
    }
}
