package dev.gmp.jfr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockSamplerTest {
    private static final long SECOND = 1_000_000_000;

    /** A flood of short blocks, one every 10 us for 10 s, with a long one among every thousand. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void weightedSamplesAddUpToTheTruthAtABoundedRate(long seed) {
        BlockSampler sampler = new BlockSampler(seed, 0);
        long[] lengths = {200_000, 50_000_000};
        double[] estimated = new double[2];
        double[] actual = new double[2];
        int stacks = 0;
        for (int block = 0; block < 1_000_000; block++) {
            int kind = block % 1000 == 0 ? 1 : 0;
            float weight = sampler.weigh(lengths[kind], block * 10_000L);
            actual[kind]++;
            estimated[kind] += weight;
            stacks += weight > 0 ? 1 : 0;
        }
        assertThat(estimated[0]).isCloseTo(actual[0], withinPercentage(5));
        assertThat(estimated[1]).isCloseTo(actual[1], withinPercentage(5));
        assertThat(stacks).isBetween(5_000, 20_000);
    }

    @Test
    void aQuietServiceHasEveryBlockSampledEvenAfterAFlood() {
        BlockSampler sampler = new BlockSampler(1, 0);
        for (int block = 0; block < 100_000; block++) {
            sampler.weigh(SECOND, block);
        }
        for (int block = 0; block < 100; block++) {
            assertThat(sampler.weigh(5_000, SECOND + block * SECOND / 100)).isEqualTo(1);
        }
    }
}
