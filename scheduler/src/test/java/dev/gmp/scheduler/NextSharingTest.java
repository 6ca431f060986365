package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Another M is asked to take runnext only on evidence, and is woken for it only while that pays. */
class NextSharingTest {
    private static final long SLOW = NextSharing.SLOW + 1;
    private static final long NOW = Clock.SECOND;

    private final NextSharing sharing = new NextSharing();

    @Test
    void oneSlowHandOffAmongQuickOnesChangesNothing() {
        for (int round = 0; round < 10; round++) {
            assertThat(sharing.timed(SLOW, NOW)).as("times the next too").isTrue();
            IntStream.range(0, 10).forEach(quick -> sharing.timed(100, NOW));
        }
        assertThat(sharing.isEager(NOW)).isFalse();
        assertThat(wakeUps()).isZero();
    }

    @Test
    void slowHandOffsMakeThievesEagerForAWhileButWakeAnMOnlyNowAndThen() {
        long wakeUps = 0;
        for (long now = NOW; now < NOW + 10 * Clock.MILLISECOND; now += 5 * Clock.MICROSECOND) {
            sharing.timed(SLOW, now);
            wakeUps += wakeUps();
        }
        assertThat(wakeUps).isEqualTo(20);
        assertThat(sharing.isEager(NOW + 10 * Clock.MILLISECOND)).isTrue();
        assertThat(sharing.isEager(NOW + 12 * Clock.MILLISECOND)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"26, 4", "100, 16", "1000000, 32"})
    void longWaitsEarnWakeUpsInProportionWhichDoNotAddUp(long micros, int earned) {
        IntStream.range(0, 100).forEach(each -> sharing.timed(micros * Clock.MICROSECOND, NOW));
        sharing.reward(NextSharing.WORTH_A_WAKE_UP);
        assertThat(wakeUps()).isEqualTo(earned);
    }

    @Test
    void thievesStopWaitingAfterTwoStealsFromABusyWakerInOneSpell() {
        sharing.wakerWentOn(NOW - Clock.MILLISECOND);
        sharing.wakerWentOn(NOW);
        assertThat(sharing.isEager(NOW)).isFalse();
        sharing.wakerWentOn(NOW + SLOW);
        assertThat(sharing.isEager(NOW + SLOW)).isTrue();
    }

    private long wakeUps() {
        long count = 0;
        while (sharing.mayWake()) {
            sharing.waking();
            count++;
        }
        return count;
    }
}
