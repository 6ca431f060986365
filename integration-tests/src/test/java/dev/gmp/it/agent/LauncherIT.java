package dev.gmp.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jdk;
import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the agent says and does when it starts, or cannot. */
class LauncherIT {
    private static final String AGENT = "-javaagent:" + Jvm.agentJar();

    @TempDir
    Path directory;

    private Jvm workload() {
        return Jvm.program(Workload.class).directory(directory);
    }

    private static void assertOneLine(Outcome outcome, String... parts) {
        assertThat(outcome.err().lines())
                .as("%s", outcome)
                .singleElement()
                .asString()
                .startsWith("gmp: ")
                .contains(parts);
    }

    @Test
    void printsNothingAndLeavesNoFileWhenAllIsWell() throws Exception {
        Outcome outcome = workload()
                .agent("strict=on")
                .flags("-Djava.io.tmpdir=" + directory, "-Duser.home=" + directory)
                .run()
                .assertSuccess();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).matches("done on gmp-m-\\d+\n");
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"proc=2, 'proc', 'procs'", "slice=10mss, '10mss', '10ms'", "'net\npoll=on', net poll, netpoll"})
    void aBadOptionStopsTheJvmWithOneLine(String options, String mistake, String nearest) throws Exception {
        Outcome outcome = workload().agent(options).run().assertExit(1);
        assertOneLine(outcome, "'" + mistake + "'", "did you mean '" + nearest + "'");
        assertThat(outcome.out()).isEmpty();
        assertThat(directory).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 24})
    void declinesOtherJdks(int version) throws Exception {
        Path program = Files.writeString(
                directory.resolve("Hello.java"),
                "class Hello { public static void main(String[] a) { System.out.print(\"hello\"); } }");
        Jvm jvm = Jvm.java(program.toString()).on(Jdk.require(version));

        Outcome outcome = jvm.agent("procs=2").run().assertSuccess();
        assertThat(outcome.out()).isEqualTo("hello");
        assertOneLine(outcome, "21 or 25", "JDK " + version, "stock scheduler");

        assertOneLine(jvm.agent(" STRICT = true").run().assertExit(1), "JDK " + version, "strict=on");
        assertOneLine(jvm.agent("strikt=on").run().assertExit(1), "did you mean 'strict'");
        assertThat(jvm.agent("strict=on,enabled=off").run().assertSuccess().err())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"-XX:-VMContinuations, continuations", "-Dos.name=FreeBSD, Linux"})
    void declinesWhatItCannotRunOn(String flag, String need) throws Exception {
        Jvm jvm = workload().flags("-XX:+UnlockExperimentalVMOptions", flag);
        Outcome outcome = jvm.unverified().run().assertSuccess();
        assertOneLine(outcome, need, "stock scheduler");
        assertThat(outcome.out()).startsWith("done on ").doesNotContain("gmp-m-");
        assertOneLine(jvm.agent("strict=on").run().assertExit(1), need);
    }

    @Test
    void aHookThatDoesNotFitLeavesTheStockSchedulerWhole() throws Exception {
        Path spoiler = TestJar.write(
                directory.resolve("spoiler.jar"),
                Map.of("Premain-Class", Spoiler.class.getName(), "Can-Retransform-Classes", "true"));
        Jvm jvm = workload().flags("-javaagent:" + spoiler).expectFallBack();
        assertOneLine(jvm.run().assertSuccess(), "not installed", "stock scheduler");
        assertOneLine(jvm.agent("strict=on").run().assertExit(1), "not installed");
    }

    /** An earlier agent that hands gmp an unreadable {@code Thread}, once. */
    public static final class Spoiler implements ClassFileTransformer {
        private boolean done;

        public static void premain(String options, Instrumentation instrumentation) {
            instrumentation.addTransformer(new Spoiler(), true);
        }

        @Override
        public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
            if (old != Thread.class || done) {
                return null;
            }
            done = true;
            return new byte[16];
        }
    }

    @Test
    void runsWithoutItsNativeLibrary() throws Exception {
        Jvm jvm = workload().flags("-Dgmp.jna.tmpdir=" + directory.resolve("missing"));
        assertOneLine(jvm.run().assertSuccess(), "native library", "gmp.jna.tmpdir");
        assertOneLine(jvm.agent("strict=on").run().assertExit(1), "native library");
    }

    @Test
    void doesNothingWhenDisabled() throws Exception {
        Outcome outcome = workload()
                .agent("trace=on,enabled=off")
                .expectFallBack()
                .flags("-Xlog:class+load")
                .run()
                .assertSuccess();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).contains("dev.gmp.launcher.Premain").doesNotContain("dev.gmp.agent.");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void printsTheChaosSeed() throws Exception {
        assertOneLine(workload().agent("chaos=42").run().assertSuccess(), "chaos=42");
    }

    @Test
    void theJarMayBeRenamed() throws Exception {
        Path renamed = Files.copy(Jvm.agentJar(), directory.resolve("my agent+1 (100%).jar"));
        assertThat(workload()
                        .agentAt(renamed)
                        .agent("strict=on")
                        .run()
                        .assertSuccess()
                        .err())
                .isEmpty();
    }

    @Test
    void startsFromJavaToolOptions() throws Exception {
        Outcome outcome = Jvm.java("-jar", TestJar.application(directory).toString())
                .env("JAVA_TOOL_OPTIONS", AGENT + "=strict=on")
                .run()
                .assertSuccess();
        assertThat(outcome.out()).startsWith("done on gmp-m-");
        assertThat(outcome.err().lines()).singleElement().asString().startsWith("Picked up JAVA_TOOL_OPTIONS");
    }

    @Test
    void theCommandsRunUnderJavaToolOptions() throws Exception {
        Outcome outcome = Jvm.cli("doctor").env("JAVA_TOOL_OPTIONS", AGENT).run();
        assertThat(outcome.assertSuccess().out())
                .isEqualTo(Jvm.cli("doctor").run().out());
    }

    @Test
    void aSecondCopyGivesWayToTheFirst() throws Exception {
        Path copy = Files.copy(Jvm.agentJar(), directory.resolve("copy.jar"));
        Jvm jvm = workload().flags(AGENT + "=procs=2").agentAt(copy);
        assertThat(jvm.agent("procs=2").run().assertSuccess().err()).isEmpty();
        assertOneLine(jvm.agent("procs=3").run().assertSuccess(), "twice");
        assertOneLine(jvm.agent("procs=3,strict=on").run().assertExit(1), "twice");
    }
}
