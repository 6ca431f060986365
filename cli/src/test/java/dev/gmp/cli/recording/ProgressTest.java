package dev.gmp.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void slowWorkShowsALineThatNeverGoesBackAndIsErased() {
        assertThat(shown(true, 1_000_000_000).replace("\r\u001b[K", "|"))
                .isEqualTo("|Reading: 50%, 1,000 events|Reading: 50%, 2,000 events|");
    }

    @Test
    void quickWorkAndPipesShowNothing() {
        assertThat(shown(true, 1_000_000)).isEmpty();
        assertThat(shown(false, 1_000_000_000)).isEmpty();
    }

    private static String shown(boolean terminal, long stepNanos) {
        StringWriter text = new StringWriter();
        AtomicLong clock = new AtomicLong();
        try (Progress progress = new Progress(new PrintWriter(text), terminal, () -> clock.addAndGet(stepNanos))) {
            progress.show(1000, 0.5);
            progress.show(2000, 0.4);
        }
        return text.toString();
    }
}
