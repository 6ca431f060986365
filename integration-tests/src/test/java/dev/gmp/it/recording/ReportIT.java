package dev.gmp.it.recording;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands name what was planted in {@link Troubled}. */
class ReportIT {
    @TempDir
    static Path directory;

    @BeforeAll
    static void record() throws Exception {
        finish(Jvm.program(Troubled.class).agent("procs=1,trace=" + path("trace.jfr")));
        finish(Jvm.program(Troubled.class)
                .flags("-XX:StartFlightRecording:filename=" + path("default.jfr"))
                .agent("procs=1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"trace.jfr", "default.jfr"})
    void namesTheHogAndThePinnedCallWorstFirst(String recording) throws Exception {
        JsonNode findings = report(recording).get("findings");

        JsonNode hog = findings.get(0);
        assertThat(hog.get("kind").asText()).isEqualTo("hog");
        assertThat(hog.get("method").asText()).isEqualTo(Planted.Thumbnail.class.getName() + ".render");
        assertThat(hog.get("thread").asText()).isEqualTo(Planted.HOSTILE_NAME);
        assertThat(hog.get("count").asInt()).isEqualTo(Troubled.RENDERINGS);
        long planted = Troubled.RENDERING.toNanos() * Troubled.RENDERINGS;
        assertThat(hog.get("totalNanos").asLong()).isBetween(planted / 2, planted * 4);

        assertThat(findings).anySatisfy(stuck -> {
            assertThat(stuck.get("kind").asText()).isEqualTo("stuck");
            assertThat(stuck.get("method").asText()).isEqualTo(Planted.LegacyDriver.class.getName() + ".connect");
            assertThat(stuck.get("totalNanos").asLong()).isGreaterThan(150_000_000);
        });
    }

    @Test
    void aTraceSaysWhereThreadsBlockedAndWhereTheyStillAre() throws Exception {
        JsonNode report = report("trace.jfr");
        assertThat(report.at("/blockProfile/0/method").asText()).endsWith("Planted.tick");
        assertThat(report.at("/stillBlocked/0/method").asText()).endsWith("Inbox.awaitReply");
        assertThat(report.at("/stillBlocked/0/count").asDouble())
                .isBetween(Troubled.LEAKED - 3.0, Troubled.LEAKED + 3.0);
    }

    @Test
    void aHostileThreadNameStaysTextOnATerminal() throws Exception {
        assertThat(cli("report", path("trace.jfr")))
                .contains("1. `Planted$Thumbnail.render` held a processor 3 times")
                .contains(Planted.HOSTILE_NAME.replace("\u001b", "\\u001b"))
                .doesNotContain("\u001b");
    }

    @Test
    void theTimelineKeepsAHostileThreadName() throws Exception {
        cli("timeline", path("trace.jfr"), "-o", path("timeline.json"));
        JsonNode events = new ObjectMapper()
                .readTree(directory.resolve("timeline.json").toFile())
                .get("traceEvents");
        assertThat(events.findValuesAsText("name")).anyMatch(name -> name.endsWith(Planted.HOSTILE_NAME));
    }

    @Test
    void thePageDrawsZoomsAndKeepsAHostileThreadNameText() throws Exception {
        cli("report", path("trace.jfr"), "--html", path("report.html"));
        Path page = directory.resolve("report.html");
        assertThat(Files.readString(page)).doesNotContain("http://", "https://");

        JsonNode seen = Browser.probe(
                page, requireNonNull(ReportIT.class.getResource("probe.js")).toURI());

        assertThat(seen.get("title").asText()).isEqualTo("gmp report: trace.jfr");
        assertThat(seen.get("images").asInt()).isZero();
        assertThat(seen.get("firstFinding").asText()).contains("Thumbnail.render held", Planted.HOSTILE_NAME);
        assertThat(seen.get("histogramRows").asInt()).isEqualTo(7);
        assertThat(seen.get("lanes").asText()).contains("P0");
        assertThat(seen.get("hogPixels").asInt()).isGreaterThan(1000);
        assertThat(seen.get("tooltips")).anyMatch(tooltip -> tooltip.asText().contains(Planted.HOSTILE_NAME));
        List<Double> seconds =
                seen.get("secondsShown").valueStream().map(JsonNode::asDouble).toList();
        assertThat(seconds.get(1)).as("after Zoom in").isBetween(seconds.get(0) * 0.4, seconds.get(0) * 0.6);
        assertThat(seconds.get(2)).as("after the wheel").isLessThan(seconds.get(1) / 2);
        assertThat(seconds.get(3)).as("after Show all").isEqualTo(seconds.get(0));
    }

    @Test
    void outputToAFullDiskFailsTheCommand() throws Exception {
        assertThat(Jvm.cli("jfc")
                        .through("sh", "-c", "exec \"$@\" >/dev/full", "sh")
                        .run()
                        .assertExit(1)
                        .err())
                .contains("output is incomplete");
    }

    @Test
    void theChunksOfAKilledJvmAreReadAsFarAsTheyGo() throws Exception {
        String repository = path("repository");
        try (Running service = Jvm.program(Troubled.class)
                .flags("-XX:FlightRecorderOptions:repository=" + repository)
                .agent("procs=1,trace=" + path("killed.jfr"))
                .start()) {
            service.awaitLine("ready");
            // JFR flushes once a second.
            for (int tries = 0; !Jvm.cli("report", repository).run().out().contains("Thumbnail.render"); tries++) {
                assertThat(tries).isLessThan(100);
            }
            service.kill();
        }
        assertThat(cli("report", repository)).contains("Thumbnail.render` held", "The JVM did not finish");
        assertThat(Jvm.cli("report", path("killed.jfr")).run().assertExit(1).err())
                .contains("is empty", "killed");
    }

    @Test
    void aRuntimeWithoutJfrIsNamedAsTheCause() throws Exception {
        Jvm report = Jvm.cli("report", path("trace.jfr")).flags("--limit-modules=java.base,java.instrument");
        assertThat(report.run().assertExit(1).err()).contains("has no jdk.jfr module");
    }

    private static void finish(Jvm troubled) throws Exception {
        try (Running service = troubled.start()) {
            service.awaitLine("ready");
            service.writeLine("");
            service.finish().assertSuccess();
        }
    }

    private static JsonNode report(String recording) throws Exception {
        return new ObjectMapper().readTree(cli("report", "--json", path(recording)));
    }

    private static String cli(String... arguments) throws Exception {
        return Jvm.cli(arguments).run().assertSuccess().out();
    }

    private static String path(String name) {
        return directory.resolve(name).toString();
    }
}
