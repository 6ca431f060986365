package dev.gmp.it.scale;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.gmp.it.Jvm;
import dev.gmp.it.Needs;
import dev.gmp.it.scale.ParkedThreads.Cost;
import dev.gmp.it.scale.ParkedThreads.Wait;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** That it works at scale and leaks nothing. {@link ScaleReport} has the heap and time figures. */
class ScaleIT {
    @ParameterizedTest
    @EnumSource
    void endedThreadsLeaveNoMoreBehindThanOnStock(Wait wait) throws Exception {
        Cost stock = ParkedThreads.measure(100_000, wait, Jvm::stock);
        Cost gmp = ParkedThreads.measure(100_000, wait, UnaryOperator.identity());
        assertThat(gmp.retainedBytes()).isBetween(-(1L << 20), stock.retainedBytes() + (1 << 20));
    }

    @Test
    void tenThousandLiveConnectionsAreEachAnswered() throws Exception {
        long limit =
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getMaxFileDescriptorCount();
        Needs.present(Optional.of(limit).filter(most -> most > 11_000), "11,000 descriptors", "a higher ulimit -Hn");
        assertThat(LiveConnections.measure(10_000, UnaryOperator.identity())).isPositive();
    }
}
