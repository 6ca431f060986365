package dev.gmp.cli.recording;

import static dev.gmp.cli.recording.Run.FIXTURE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import jdk.jfr.Recording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BadInputTest {
    private static final int STATE_AT = 64;

    @TempDir
    Path directory;

    @Test
    void aMissingFile() {
        assertRefused(directory.resolve("none.jfr"), "does not exist");
    }

    @Test
    void anEmptyFile() throws Exception {
        assertRefused(file("t.jfr", new byte[0]), "is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "a text file that is longer than the header of a chunk, which has sixty-eight bytes"})
    void aForeignFile(String text) throws Exception {
        assertRefused(Files.writeString(directory.resolve("t.jfr"), text), "is not a JFR recording");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 67, 68, 50_000})
    void aTruncatedFile(int length) throws Exception {
        assertRefused(file("t.jfr", Arrays.copyOf(fixture(), length)), "is truncated");
    }

    @Test
    void aFileCutInItsSecondChunkSaysHowToKeepTheFirst() throws Exception {
        Path file = Files.write(file("t.jfr", fixture()), Arrays.copyOf(fixture(), 1000), StandardOpenOption.APPEND);
        assertRefused(file, "head -c " + Files.size(FIXTURE));
    }

    @Test
    void aFileWithAHoleInIt() throws Exception {
        byte[] bytes = fixture();
        Arrays.fill(bytes, bytes.length / 3, bytes.length * 2 / 3, (byte) 0);
        assertRefused(file("t.jfr", bytes), "is damaged");
    }

    @Test
    void randomDamageGivesAReportOrOneLine() throws Exception {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            byte[] bytes = fixture();
            for (int flip = 0; flip < 3; flip++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            Run run = Run.of("report", file("t.jfr", bytes));
            if (run.exitCode() != 0) {
                run.assertFails(1, "t.jfr is ");
            }
        }
    }

    @Test
    void aRecordingOfAJvmWithoutTheAgent() throws Exception {
        Path file = directory.resolve("t.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.JVMInformation");
            recording.start();
            recording.dump(file);
        }
        assertRefused(file, "has no gmp events");
    }

    @Test
    void aDirectoryWithNoChunks() {
        assertRefused(directory, "holds no .jfr file");
    }

    @Test
    void theRepositoriesOfSeveralJvms() throws Exception {
        Files.copy(FIXTURE, Files.createDirectory(directory.resolve("a")).resolve("t.jfr"));
        Files.copy(FIXTURE, Files.createDirectory(directory.resolve("b")).resolve("t.jfr"));
        assertRefused(directory, "2 JVMs");
    }

    @Test
    void aDirectoryIsReadAroundWhatIsBrokenInIt() throws Exception {
        byte[] unfinished = Arrays.copyOf(fixture(), fixture().length + 500);
        unfinished[STATE_AT] = 7;
        file("1.jfr", Arrays.copyOf(fixture(), 5000));
        file("2.jfr", unfinished);
        file("3.jfr", new byte[0]);

        var report = Run.of("report", "--json", directory).json();

        assertThat(report.get("events"))
                .isEqualTo(Run.of("report", "--json", FIXTURE).json().get("events"));
        assertThat(report.get("notes").toString()).contains("1.jfr is", "3.jfr is", "did not finish");
        assertThat(directory.resolve("2.jfr")).hasBinaryContent(unfinished);
    }

    @Test
    void theRecordingIsNeverWrittenOver() throws Exception {
        Path file = file("t.jfr", fixture());
        Run.of("report", file, "--html", file).assertFails(1, "is the recording itself");
        Run.of("timeline", file, "-o", directory.resolve("./t.jfr")).assertFails(1, "is the recording itself");
        assertThat(file).hasSameBinaryContentAs(FIXTURE);
    }

    @Test
    void anOutputWithNoPlaceToGo() {
        Run.of("timeline", FIXTURE, "-o", directory.resolve("none/t.json")).assertFails(1, "directory does not exist");
        Run.of("report", FIXTURE, "--html", directory).assertFails(1, "is a directory");
    }

    @Test
    void aWindowThatIsEmpty() {
        Run.of("report", FIXTURE, "--from=2", "--to=1").assertFails(2, "--to is the later");
        Run.of("report", FIXTURE, "--from=-1").assertFails(2, "seconds from the recording's start");
        Run.of("report", FIXTURE, "--from=1000").assertFails(1, "is only");
    }

    private void assertRefused(Path input, String why) {
        Path output = directory.resolve("out.json");
        Run.of("report", input).assertFails(1, input.toString(), why);
        Run.of("timeline", input, "-o", output).assertFails(1, input.toString(), why);
        assertThat(output).doesNotExist();
    }

    private Path file(String name, byte[] bytes) throws Exception {
        return Files.write(directory.resolve(name), bytes);
    }

    private static byte[] fixture() throws Exception {
        return Files.readAllBytes(FIXTURE);
    }
}
