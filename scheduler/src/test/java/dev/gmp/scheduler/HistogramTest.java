package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The histogram against the sorted samples. A bucket is an eighth of a power of two wide. */
class HistogramTest {
    @Seeded
    void aPercentileIsNeverTooLowAndAtMostAnEighthTooHigh(long seed) {
        long[] samples = samples(new SplittableRandom(seed));
        Histogram histogram = histogram(samples);
        assertThat(histogram.count()).isEqualTo(samples.length);
        for (int percentile = 0; percentile <= 100; percentile++) {
            long exact = samples[Math.max(1, Math.ceilDiv(samples.length * percentile, 100)) - 1];
            long reported = histogram.percentileNanos(percentile);
            assertThat(reported).isBetween(exact, exact + exact / 8);
            assertThat(histogram.countUpTo(reported))
                    .isEqualTo(Arrays.stream(samples)
                            .filter(sample -> sample <= reported)
                            .count());
        }
    }

    @Seeded
    void subtractingUndoesAdding(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Histogram earlier = histogram(samples(random));
        Histogram added = histogram(samples(random));
        Histogram total = new Histogram();
        total.addAll(earlier);
        total.addAll(added);
        assertThat(total.count()).isEqualTo(earlier.count() + added.count());
        assertThat(total.since(earlier)).usingRecursiveComparison().isEqualTo(added);
    }

    @Test
    void durationsOutOfRangeCountAtTheEnds() {
        Histogram histogram = histogram(Long.MIN_VALUE, -1, Long.MAX_VALUE);
        assertThat(histogram.countUpTo(0)).isEqualTo(2);
        assertThat(histogram.count()).isEqualTo(3);
        assertThat(histogram.percentileNanos(100)).isGreaterThan(1000 * Clock.SECOND);
    }

    @Test
    void anEmptyOneReportsZero() {
        assertThat(new Histogram().percentileNanos(99)).isZero();
    }

    private static long[] samples(SplittableRandom random) {
        return LongStream.generate(() -> random.nextLong(1L << random.nextInt(41)))
                .limit(random.nextInt(1, 500))
                .sorted()
                .toArray();
    }

    private static Histogram histogram(long... samples) {
        Histogram histogram = new Histogram();
        Arrays.stream(samples).forEach(histogram::record);
        return histogram;
    }
}
