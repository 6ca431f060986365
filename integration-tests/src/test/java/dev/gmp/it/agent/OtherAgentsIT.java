package dev.gmp.it.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import io.opentelemetry.javaagent.OpenTelemetryAgent;
import java.nio.file.Path;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Well-known agents, before and after gmp on the command line. Both must do their work. */
class OtherAgentsIT {
    @TempDir
    Path directory;

    /** Runs the workload with both agents, and checks that gmp was installed whole. */
    static Outcome runBeside(String other, boolean gmpFirst, Path directory, String... flags) throws Exception {
        String gmp = "-javaagent:" + Jvm.agentJar() + "=strict=on";
        Outcome outcome = Jvm.java("-jar", TestJar.application(directory).toString())
                .flags(flags)
                .flags(gmpFirst ? gmp : other, gmpFirst ? other : gmp)
                .directory(directory)
                .run()
                .assertSuccess();
        assertThat(outcome.out()).contains("done on gmp-m-");
        return outcome;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void openTelemetryTracesVirtualThreads(boolean gmpFirst) throws Exception {
        Outcome outcome = runBeside(
                "-javaagent:" + Jvm.locationOf(OpenTelemetryAgent.class),
                gmpFirst,
                directory,
                "-Dotel.traces.exporter=console",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.java.enabled.resource.providers=none",
                "-Dotel.instrumentation.methods.include=" + Workload.class.getName() + "[round,exchange]");
        assertThat(outcome.err()).doesNotContain("ERROR", "Exception", "gmp: ");
        assertThat(outcome.err().lines().filter(line -> line.contains("'Workload.exchange'")))
                .as("a span for each exchange, all in the trace of the round that started their threads")
                .hasSize(2 * Workload.STEPS)
                .allMatch(line -> line.contains(traceOfRound(outcome)));
    }

    private static String traceOfRound(Outcome outcome) {
        String before = "'Workload.round' : ";
        int start = outcome.err().indexOf(before) + before.length();
        return outcome.err().substring(start, start + 32);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void jacocoCoversTheApplicationAndNotTheScheduler(boolean gmpFirst) throws Exception {
        assertThat(runBeside("-javaagent:" + Jvm.locationOf(RT.class), gmpFirst, directory)
                        .err())
                .isEmpty();
        assertThat(directory.resolve("jacoco.exec"))
                .content(ISO_8859_1)
                .contains("dev/gmp/it/agent/Workload")
                .doesNotContain("dev/gmp/scheduler");
    }
}
