package dev.gmp.scheduler;

/** Durations in buckets an eighth of a power of two wide. One thread writes; others may read it as it grows. */
public final class Histogram {
    private static final int STEP_BITS = 3;
    private static final int STEPS = 1 << STEP_BITS;

    /** About 18 minutes; longer durations count as this. */
    private static final long LONGEST = (1L << 40) - 1;

    private final long[] counts = new long[bucket(LONGEST) + 1];

    public Histogram() {}

    public void record(long nanos) {
        counts[bucket(Math.clamp(nanos, 0, LONGEST))]++;
    }

    public long count() {
        return countUpTo(LONGEST);
    }

    /** The samples in the buckets whose upper edge is at most {@code nanos}. */
    public long countUpTo(long nanos) {
        long total = 0;
        for (int bucket = 0; bucket < counts.length && upperEdge(bucket) <= nanos; bucket++) {
            total += counts[bucket];
        }
        return total;
    }

    /** The upper edge of the bucket that holds the given percentile (0 to 100), or 0 if nothing was recorded. */
    public long percentileNanos(double percentile) {
        long rank = Math.max(1, (long) Math.ceil(count() * percentile / 100));
        for (int bucket = 0; bucket < counts.length; bucket++) {
            rank -= counts[bucket];
            if (rank <= 0) {
                return upperEdge(bucket);
            }
        }
        return 0;
    }

    /** What was recorded after {@code earlier}, an older copy of this histogram. */
    public Histogram since(Histogram earlier) {
        Histogram difference = new Histogram();
        for (int bucket = 0; bucket < counts.length; bucket++) {
            difference.counts[bucket] = Math.max(0, counts[bucket] - earlier.counts[bucket]);
        }
        return difference;
    }

    void addAll(Histogram other) {
        for (int bucket = 0; bucket < counts.length; bucket++) {
            counts[bucket] += other.counts[bucket];
        }
    }

    private static int bucket(long nanos) {
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(nanos) - STEP_BITS - 1);
        return shift * STEPS + (int) (nanos >>> shift);
    }

    private static long upperEdge(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return ((bucket - (long) shift * STEPS + 1) << shift) - 1;
    }
}
