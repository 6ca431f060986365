package dev.gmp.cli.recording;

import static dev.gmp.cli.recording.Run.FIXTURE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import jdk.jfr.Configuration;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording of the first release must give these answers in every later one. */
class ReportTest {
    @TempDir
    Path directory;

    @Test
    void leadsWithTheFindingsWorstFirst() {
        assertThat(Run.of("report", FIXTURE).assertSuccess().out())
                .containsSubsequence(
                        "1.8 s from 2027-01-02T17:57:30Z, 1 processor, 4,445 gmp events",
                        "1. `Planted$Thumbnail.render` held a processor 3 times, 750 ms in all and up to 253 ms at a time",
                        "runnable threads waited up to 4.0 ms meanwhile",
                        "2. `Planted$LegacyDriver.connect` blocked its carrier once, for 299 ms",
                        "at java.lang.Thread.sleep:",
                        "3. Runnable threads waited up to 46 ms",
                        "Run-queue wait (734 waits)",
                        "park       1.5 s in all, 429 times, longest 49 ms  Planted.tick",
                        "299 threads, longest 1.5 s  Planted$Inbox.awaitReply")
                .doesNotContain("dev.gmp.jfr", "not a trace");
    }

    @Test
    void theWaitsAreThoseOfTheEvents() throws Exception {
        List<Long> waits = RecordingFile.readAllEvents(FIXTURE).stream()
                .filter(event -> Set.of("gmp.GCreate", "gmp.GUnblock")
                        .contains(event.getEventType().getName()))
                .map(event -> event.getDuration().toNanos())
                .sorted()
                .toList();
        JsonNode report = Run.of("report", "--json", FIXTURE).json().get("waits");

        long counted = 0;
        for (JsonNode bucket : report.get("histogram")) {
            long upTo = bucket.path("upToNanos").asLong(Long.MAX_VALUE);
            counted += bucket.get("count").asLong();
            assertThat(counted)
                    .isEqualTo(waits.stream().filter(wait -> wait <= upTo).count());
        }
        long median = waits.get(waits.size() / 2 - 1);
        assertThat(report.get("p50Nanos").asLong()).isBetween(median, median + median / 8);
        assertThat(report.get("longestNanos").asLong()).isEqualTo(waits.getLast());
    }

    @Test
    void theSummaryEventsAloneNameTheSameCulprits() throws Exception {
        Path summary = keeping("gmp.(Hog|Stuck|LongWait|Statistics)");
        JsonNode report = Run.of("report", "--json", summary).json();

        assertThat(report.get("findings").findValuesAsText("method"))
                .containsExactly(
                        "dev.gmp.it.recording.Planted$Thumbnail.render",
                        "dev.gmp.it.recording.Planted$LegacyDriver.connect");
        assertThat(report.at("/waits/sampled").asBoolean()).isTrue();
        assertThat(report.at("/waits/count").asLong()).isBetween(1L, 734L);
        assertThat(report.get("notes").toString()).contains("not a trace");
        assertThat(Run.of("timeline", summary, "-o", directory.resolve("t.json"))
                        .assertSuccess()
                        .err())
                .contains("No runs were traced");
    }

    @Test
    void saysSoWhenNothingWasWrong() throws Exception {
        assertThat(Run.of("report", keeping("gmp.Configuration"))
                        .assertSuccess()
                        .out())
                .contains(Finding.NONE);
    }

    @Test
    void aWindowLeavesOutWhatCameBefore() throws Exception {
        JsonNode report = Run.of("report", "--json", "--from", "1.2", FIXTURE).json();
        assertThat(report.get("fromNanos").asLong()).isEqualTo(1_200_000_000);
        assertThat(report.get("findings").findValuesAsText("kind"))
                .contains("hog")
                .doesNotContain("stuck");
    }

    @Test
    void jfcPrintsSettingsThatJfrAccepts() throws Exception {
        Configuration settings = Configuration.create(
                new StringReader(Run.of("jfc").assertSuccess().out()));
        assertThat(settings.getSettings()).containsEntry("gmp.GStart#enabled", "true");
    }

    private Path keeping(String types) throws Exception {
        Path file = directory.resolve("part.jfr");
        try (RecordingFile whole = new RecordingFile(FIXTURE)) {
            whole.write(file, event -> event.getEventType().getName().matches(types));
        }
        return file;
    }
}
