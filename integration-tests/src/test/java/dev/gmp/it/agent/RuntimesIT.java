package dev.gmp.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jdk;
import dev.gmp.it.Jvm;
import dev.gmp.it.Needs;
import dev.gmp.it.Nobody;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVMs that production has: the recipes of docs/deployment.md. */
class RuntimesIT {
    private static final String INSTRUMENT = "--add-modules=java.instrument";

    @TempDir
    Path directory;

    private Jvm application() throws Exception {
        Path jar = directory.resolve("application.jar");
        return Jvm.java("-jar", (Files.exists(jar) ? jar : TestJar.application(directory)).toString())
                .directory(directory);
    }

    private static void assertRunsSilentlyOnGmp(Jvm jvm) throws Exception {
        Outcome outcome = jvm.agent("strict=on").run().assertSuccess();
        assertThat(outcome.out() + outcome.err()).matches("done on gmp-m-\\d+\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"G1", "Z", "Serial", "Parallel"})
    void runsWithEachCollector(String collector) throws Exception {
        assertRunsSilentlyOnGmp(application().flags("-XX:+Use" + collector + "GC", "-Xmx64m"));
    }

    @Test
    void runsOnALinkedRuntimeWithoutJfrOrJmx() throws Exception {
        Jdk jdk = Jdk.current();
        Jdk linked = new Jdk(directory.resolve("runtime"), jdk.version());
        Running.run(jdk.tool("jlink").toString(), INSTRUMENT, "--output=" + linked.home())
                .assertSuccess();
        assertRunsSilentlyOnGmp(application().on(linked));

        Outcome traced = application().on(linked).agent("trace=on").run().assertSuccess();
        assertThat(traced.out()).startsWith("done on gmp-m-");
        assertThat(traced.err().lines()).singleElement().asString().contains("jdk.jfr");
    }

    @Test
    void runsAsAUserWithNoHome() throws Exception {
        Jvm jvm = application().agentAt(Files.copy(Jvm.agentJar(), directory.resolve("gmp-agent.jar")));
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwxr-xr-x"));
        if (Nobody.isNeeded()) {
            jvm.through(Needs.program("setpriv", "util-linux").toString(), "--reuid=54321", "--regid=54321");
            jvm.through("--clear-groups");
        }
        assertRunsSilentlyOnGmp(jvm.env("HOME", "/nonexistent").flags("-Duser.home=/nonexistent"));
    }

    @Test
    void runsWithAnUnusableTemporaryDirectory() throws Exception {
        Outcome outcome = Jvm.program(Workload.class)
                .agent("strict=on")
                .flags("-Djava.io.tmpdir=/proc", "-Duser.home=" + directory)
                .run();
        assertThat(outcome.assertSuccess().err()).isEmpty();
    }

    @Test
    void runsWithAClassDataArchive() throws Exception {
        application().flags("-XX:ArchiveClassesAtExit=app.jsa").run().assertSuccess();
        assertUsesArchive(application().flags("-Xshare:on", "-Xlog:cds=off", "-XX:SharedArchiveFile=app.jsa"));
    }

    @Test
    void runsWithAnAotCache() throws Exception {
        Jdk jdk = Jdk.require(25);
        application()
                .on(jdk)
                .flags(INSTRUMENT, "-XX:AOTCacheOutput=app.aot")
                .run()
                .assertSuccess();
        assertUsesArchive(application().on(jdk).flags("-XX:AOTMode=on", "-XX:AOTCache=app.aot"));
    }

    private void assertUsesArchive(Jvm jvm) throws Exception {
        assertRunsSilentlyOnGmp(jvm.flags("-Xlog:class+load:file=classes.log"));
        assertThat(directory.resolve("classes.log"))
                .content()
                .contains(Workload.class.getName() + " source: shared objects file");
    }
}
