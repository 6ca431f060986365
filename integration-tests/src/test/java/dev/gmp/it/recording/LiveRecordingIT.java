package dev.gmp.it.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recordings that start and stop in a JVM that is already in trouble. */
class LiveRecordingIT {
    @TempDir
    static Path directory;

    static final class Program {
        private Program() {}

        public static void main(String[] args) throws Exception {
            Path directory = Path.of(args[0]);
            Planted.startTicker();
            Planted.leak(3);
            try (Recording plain = new Recording()) {
                plain.start();
                Thread.startVirtualThread(() -> Planted.Thumbnail.render(Duration.ofDays(1)));
                Thread.startVirtualThread(Program::readForEver);
                letOthersRun(50);
                plain.dump(directory.resolve("plain.jfr"));
                for (String name : List.of("first.jfr", "second.jfr")) {
                    try (Recording trace = new Recording(Configuration.create(directory.resolve("gmp-trace.jfc")))) {
                        trace.start();
                        letOthersRun(20);
                        trace.dump(directory.resolve(name));
                    }
                    Thread.sleep(200);
                }
            }
            System.out.println("recorded");
        }

        /** One long sleep could be used up by a stall of the whole JVM. */
        private static void letOthersRun(int naps) throws InterruptedException {
            for (int i = 0; i < naps; i++) {
                Thread.sleep(10);
            }
        }

        private static Object readForEver() {
            try {
                return System.in.read();
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    @BeforeAll
    static void record() throws Exception {
        Files.writeString(
                directory.resolve("gmp-trace.jfc"),
                Jvm.cli("jfc").run().assertSuccess().out());
        try (Running program = Jvm.program(Program.class, directory.toString())
                .agent("procs=1")
                .start()) {
            program.awaitLine("recorded");
            program.finish().assertSuccess();
        }
    }

    @Test
    void aRecordingWithNoSettingsHasTheSummaryAndNoTracing() throws Exception {
        assertThat(read("plain.jfr"))
                .extracting(Recorded::type)
                .contains("Configuration", "Statistics", "Hog", "Stuck")
                .isSubsetOf("Configuration", "Statistics", "Hog", "Stuck", "LongWait");
    }

    @Test
    void episodesThatNeverEndAreInADumpWithTheirStacks() throws Exception {
        List<Recorded> plain = read("plain.jfr");
        assertThat(Recorded.ofType("Hog", plain)).anySatisfy(hog -> {
            assertThat(hog.text("stack")).contains("Thumbnail.render:");
            assertThat(hog.is("finished")).isFalse();
        });
        assertThat(Recorded.ofType("Stuck", plain))
                .anySatisfy(stuck -> assertThat(stuck.text("stack")).contains("Program.readForEver:"));
    }

    @Test
    void aTraceThatStartsLateShowsEveryProcessorAndCarrier() throws Exception {
        List<Recorded> trace = read("first.jfr");
        assertThat(Recorded.ofType("PState", trace)).hasSize(2).allMatch(state -> state.number("p") == 0);
        long end = Recorded.ofType("PState", trace).getLast().start();
        assertThat(Recorded.ofType("MState", trace))
                .filteredOn(state -> state.start() < end - 100_000_000)
                .extracting(state -> state.text("state"))
                .contains("hog", "blocked")
                .hasSizeGreaterThan(2);
    }

    /** Only the ticker is woken, and its last run may be open at the dump. */
    @Test
    void aTraceThatStartsLateHasARunForEachWakeUp() throws Exception {
        List<Recorded> trace = read("first.jfr");
        int wakeUps = Recorded.ofType("GUnblock", trace).size();
        assertThat(wakeUps).isGreaterThan(2);
        assertThat(Recorded.ofType("GStart", trace).size()).isGreaterThanOrEqualTo(wakeUps - 1);
    }

    @Test
    void threadsThatBlockedBeforeTheTraceAndNeverWokeAreInIt() throws Exception {
        assertThat(Recorded.ofType("GStillBlocked", read("first.jfr")))
                .filteredOn(thread -> thread.text("stack").contains("Inbox.awaitReply"))
                .hasSize(3);
    }

    @Test
    void aSecondTraceHoldsNothingOfTheFirst() throws Exception {
        long endOfFirst = read("first.jfr").getLast().start();
        assertThat(read("second.jfr"))
                .filteredOn(event -> event.type().startsWith("G"))
                .isNotEmpty()
                .allMatch(event -> event.start() > endOfFirst);
    }

    private static List<Recorded> read(String name) throws Exception {
        return Recorded.byTheJdk(directory.resolve(name));
    }
}
