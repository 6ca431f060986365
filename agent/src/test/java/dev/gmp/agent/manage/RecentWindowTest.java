package dev.gmp.agent.manage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.scheduler.Histogram;
import org.junit.jupiter.api.Test;

/** The scheduler here samples one wait a second. */
class RecentWindowTest {
    private static final long SECOND = 1_000_000_000;

    private final RecentWindow window = new RecentWindow();

    @Test
    void aFrequentReaderSeesTheLastTenSeconds() {
        for (int second = 1; second <= 10; second++) {
            assertCovers(second, second);
        }
        for (int second = 11; second < 100; second++) {
            assertCovers(second, 10);
        }
    }

    @Test
    void aRareReaderMissesNothing() {
        assertCovers(100, 100);
        assertCovers(130, 30);
        assertCovers(190, 60);
    }

    @Test
    void theAttributesOfOneScrapeShareAWindow() {
        assertCovers(100, 100);
        for (int attribute = 0; attribute < 30; attribute++) {
            assertCovers(130, 30);
        }
    }

    private void assertCovers(int atSecond, int seconds) {
        Histogram waits = new Histogram();
        for (int i = 0; i < atSecond; i++) {
            waits.record(1000);
        }
        Delays recent = window.advanceTo(new Delays(atSecond * SECOND, waits, new Histogram()));
        assertThat(recent.spanNanos()).isEqualTo(seconds * SECOND);
        assertThat(recent.queueWait().count()).isEqualTo(seconds);
    }
}
