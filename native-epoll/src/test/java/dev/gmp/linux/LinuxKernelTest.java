package dev.gmp.linux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gmp.scheduler.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steers a thread of the test's own, and reads the effect from /proc. */
class LinuxKernelTest {
    private static final Path OWN_ENTRY = Path.of("/proc/thread-self");

    private final LinuxKernel kernel = new LinuxKernel();
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private volatile boolean computing;
    private Kernel.OsThread subject;
    private Path entry;

    @AfterEach
    void endSubject() {
        computing = false;
        end.complete(null);
    }

    /** The name is part of the line that the state is read from. */
    @ParameterizedTest
    @ValueSource(strings = {"gmp-m-1", "a) S (b) R (cde", "a) R (b) S (cde"})
    void tellsAThreadThatComputesFromOneThatSleeps(String name) {
        computing = true;
        startSubject(name);
        long began = subject.cpuNanos();
        Call.until("it uses the CPU", () -> subject.cpuNanos() - began > 5_000_000);
        Call.until("it is seen awake", () -> !subject.isAsleep());

        computing = false;
        Call.until("it is seen asleep", subject::isAsleep);
        Call.until("its clock stands", () -> {
            long before = subject.cpuNanos();
            Thread.sleep(5);
            return subject.cpuNanos() == before;
        });
    }

    @Test
    void demotesOneThreadRelativeToTheProcess() throws IOException {
        int usual = nice(OWN_ENTRY);
        startSubject("subject");
        subject.setPriority(0, true);
        assertThat(nice(entry)).isEqualTo(usual);
        for (int demotion : new int[] {3, 7, 100}) {
            subject.setPriority(demotion, false);
            assertThat(nice(entry)).isEqualTo(Math.min(19, usual + demotion));
        }
        assertThat(nice(OWN_ENTRY)).isEqualTo(usual);
    }

    @Test
    void confinesOneThreadAndReleasesIt() throws IOException {
        String usual = cpus(OWN_ENTRY);
        assumeTrue(!usual.matches("\\d+"), "needs two CPUs");
        startSubject("subject");
        assertThat(kernel.beginConfinement(1)).isTrue();
        subject.setConfined(true);
        assertThat(cpus(entry)).matches("\\d+");
        assertThat(cpus(OWN_ENTRY)).isEqualTo(usual);
        subject.setConfined(false);
        kernel.endConfinement();
        assertThat(cpus(entry)).isEqualTo(usual);
    }

    @Test
    void seesNoNeedToConfineToAllTheCpus() {
        assertThat(kernel.beginConfinement(8192)).isFalse();
    }

    @Test
    void askingWhatIsMissingChangesNothing() throws IOException {
        List<Object> before = List.of(nice(OWN_ENTRY), cpus(OWN_ENTRY));
        assertThat(kernel.missingSteps()).noneMatch(step -> step.contains("/proc"));
        assertThat(List.<Object>of(nice(OWN_ENTRY), cpus(OWN_ENTRY))).isEqualTo(before);
    }

    private void startSubject(String name) {
        CompletableFuture<Kernel.OsThread> started = new CompletableFuture<>();
        Thread.ofPlatform().name(name).daemon().start(new FutureTask<>(() -> {
            entry = OWN_ENTRY.toRealPath();
            started.complete(kernel.currentThread());
            while (computing) {
                Thread.onSpinWait();
            }
            return end.join();
        }));
        subject = started.join();
    }

    /** Field 19 of proc_pid_stat(5); field 3 follows the name. */
    private static int nice(Path entry) throws IOException {
        String stat = Files.readString(entry.resolve("stat"));
        return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[19 - 3]);
    }

    private static String cpus(Path entry) throws IOException {
        return Files.readAllLines(entry.resolve("status")).stream()
                .filter(line -> line.startsWith("Cpus_allowed_list:"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElseThrow();
    }
}
