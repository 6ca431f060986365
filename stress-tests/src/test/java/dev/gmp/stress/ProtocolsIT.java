package dev.gmp.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.openjdk.jcstress.Main;
import org.openjdk.jcstress.infra.Status;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.InProcessCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;
import org.openjdk.jcstress.infra.runners.TestList;

/** Runs jcstress, and reports each of its tests. One that jcstress has left out, or that took no sample, fails too. */
class ProtocolsIT {
    private static final String SELECTION = System.getProperty("gmp.jcstress.tests", ".");
    private static final int MILLIS = Integer.getInteger("gmp.jcstress.millis", 500);

    /** The long form runs each test under each compiler, with and without the compilers' own randomisation. */
    private static final boolean LONG_FORM = Boolean.getBoolean("gmp.jcstress.long");

    /** jcstress does not notice every hang by itself. */
    private static final Duration LIMIT_PER_FORK = Duration.ofSeconds(12).plusMillis(2L * MILLIS);

    private static final int MOST_FORKS_PER_TEST = LONG_FORM ? 100 : 1;

    @TestFactory
    Stream<DynamicTest> noForbiddenOutcome() throws Exception {
        assumeTrue(
                Runtime.getRuntime().availableProcessors() > 1 || Boolean.parseBoolean(System.getenv("CI")),
                "needs two CPUs");
        List<String> names = TestList.tests().stream()
                .filter(Pattern.compile(SELECTION).asPredicate())
                .sorted()
                .toList();
        assertThat(names).as("tests that match %s", SELECTION).isNotEmpty();
        Path directory = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "jcstress-");
        run(directory, LIMIT_PER_FORK.multipliedBy(5 + (long) MOST_FORKS_PER_TEST * names.size()));
        Collection<TestResult> results = read(directory);
        return names.stream().map(name -> dynamicTest(name, () -> check(name, results, directory)));
    }

    private static void run(Path directory, Duration limit) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(Main.class.getName(), "-v", "-t", SELECTION, "-time", String.valueOf(MILLIS)));
        // Small batches, since a sample may hold a whole scheduler.
        command.addAll(List.of("-iters 1 -f 1 -fsm 1 -strideSize 64 -strideCount 4 -pth false".split(" ", -1)));
        if (!LONG_FORM) {
            command.addAll(List.of("-sc", "false", "-af", "NONE", "-jvmArgs", "-XX:+UseSerialGC"));
        }
        Process jcstress = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("jcstress.log").toFile())
                .start();
        try {
            assertThat(jcstress.waitFor(limit.toSeconds(), TimeUnit.SECONDS))
                    .as("jcstress ends within %s; see %s", limit, directory)
                    .isTrue();
        } finally {
            jcstress.descendants().forEach(ProcessHandle::destroyForcibly);
            jcstress.destroyForcibly();
        }
    }

    private static Collection<TestResult> read(Path directory) throws IOException, ClassNotFoundException {
        InProcessCollector results = new InProcessCollector();
        try (var files = Files.newDirectoryStream(directory, "*.bin.gz")) {
            for (Path file : files) {
                DiskReadCollector reader = new DiskReadCollector(file.toString(), results);
                reader.dump();
                reader.close();
            }
        }
        return results.getTestResults();
    }

    private static void check(String name, Collection<TestResult> results, Path directory) {
        List<TestResult> forks =
                results.stream().filter(result -> result.getName().equals(name)).toList();
        assertThat(forks).as("runs of %s; see %s", name, directory).isNotEmpty();
        for (TestResult fork : forks) {
            assertThat(fork.status())
                    .as("%s: %s; see %s", name, String.join("\n", fork.getMessages()), directory)
                    .isEqualTo(Status.NORMAL);
            assertThat(fork.grading().failureMessages)
                    .as("%s; see %s", name, directory)
                    .isEmpty();
            assertThat(fork.getTotalCount()).as("samples of %s", name).isPositive();
        }
    }
}
