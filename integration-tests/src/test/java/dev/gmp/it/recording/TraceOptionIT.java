package dev.gmp.it.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceOptionIT {
    private static final String WITHOUT_JFR = "--limit-modules=java.base,java.instrument";

    @TempDir
    Path directory;

    static final class Yielder {
        private Yielder() {}

        public static void main(String[] args) throws InterruptedException {
            int rounds = Integer.parseInt(args[0]);
            for (int round = 0; round < rounds; round++) {
                Thread.startVirtualThread(Yielder::yieldOften).join();
                // JFR can be a second late to start a new chunk, and never cuts one.
                Thread.sleep(250);
            }
            Thread.ofVirtual().start(() -> {}).join();
            System.out.println("done");
        }

        private static void yieldOften() {
            for (int i = 0; i < 20_000; i++) {
                Thread.yield();
            }
        }
    }

    @Test
    void survivesSigterm() throws Exception {
        try (Running service = Jvm.program(Troubled.class)
                .agent("procs=1,trace=" + directory.resolve("t-%p.jfr"))
                .start()) {
            service.awaitLine("ready");
            service.terminate();
            List<Recorded> trace = Recorded.byTheJdk(directory.resolve("t-" + service.pid() + ".jfr"));
            assertThat(Recorded.ofType("GCreate", trace)).hasSizeGreaterThan(Troubled.LEAKED);
        }
    }

    @Test
    void keepsTheNewestEventsWithinTheSizeLimit() throws Exception {
        Path file = directory.resolve("bounded.jfr");
        // A round is about 1 MB of events.
        Jvm.program(Yielder.class, "14")
                .agent("traceSize=8m,trace=" + file)
                .run()
                .assertSuccess();
        assertThat(Files.size(file)).isBetween(1L << 20, 8L << 20);
        assertThat(Jvm.cli("report", file.toString()).run().assertSuccess().out())
                .contains("Run-queue wait");
    }

    @Test
    void aPathThatCannotBeWrittenStopsTheJvmWithOneLine() throws Exception {
        for (Path file : List.of(directory.resolve("missing/t.jfr"), directory)) {
            Outcome outcome =
                    Jvm.program(Yielder.class, "0").agent("trace=" + file).run().assertExit(1);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err().lines()).singleElement().asString().contains("trace", file.toString());
        }
    }

    @Test
    void theSchedulerRunsWithoutJfr() throws Exception {
        Outcome outcome =
                Jvm.program(Yielder.class, "0").flags(WITHOUT_JFR).run().assertSuccess();
        assertThat(outcome.out() + outcome.err()).isEqualTo("done\n");
    }

    @Test
    void withoutJfrATraceIsDeclinedInOneLine() throws Exception {
        Outcome outcome = Jvm.program(Yielder.class, "0")
                .flags(WITHOUT_JFR)
                .agent("trace=" + directory.resolve("t.jfr"))
                .run()
                .assertSuccess();
        assertThat(outcome.err().lines()).singleElement().asString().contains("trace", "jdk.jfr");
    }

    @Test
    void withNoRecordingNoEventClassIsLoaded() throws Exception {
        Outcome outcome =
                Jvm.program(Yielder.class, "0").flags("-Xlog:class+load").run().assertSuccess();
        assertThat(outcome.out())
                .contains("dev.gmp.jfr.Recordings ")
                .doesNotContain("dev.gmp.jfr.TaskEvents", ".TypeLibrary ");
    }

    @Test
    void writingEventsLoadsNoClassOnACarrierOrSysmon() throws Exception {
        Path file = directory.resolve("loads.jfr");
        try (Running service = Jvm.program(Troubled.class)
                .flags(
                        "-XX:StartFlightRecording:settings=none,+jdk.ClassLoad#enabled=true,+jdk.ClassLoad#stackTrace=true,filename="
                                + file)
                .agent("procs=1,trace=" + directory.resolve("t.jfr"))
                .start()) {
            service.awaitLine("ready");
            service.terminate();
        }
        List<RecordedEvent> loads = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ClassLoad"))
                .toList();
        assertThat(loads).isNotEmpty();
        assertThat(loads)
                .filteredOn(load -> load.getThread() != null
                        && load.getThread().getJavaName().matches("gmp-(m-\\d+|sysmon)"))
                .filteredOn(load -> String.valueOf(load.getStackTrace()).contains("dev.gmp.jfr."))
                .extracting(load -> load.getClass("loadedClass").getName())
                .isEmpty();
    }
}
