package dev.gmp.it.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import org.junit.jupiter.api.Test;

class DoctorIT {
    @Test
    void saysThatTheAgentCanInstall() throws Exception {
        Outcome outcome = Jvm.cli("doctor").run().assertSuccess();
        assertThat(outcome.out()).contains(Runtime.version().toString(), "The agent can install here");
        assertThat(outcome.err()).isEmpty();
    }

    @Test
    void namesWhatASmallRuntimeGoesWithout() throws Exception {
        Outcome outcome = Jvm.cli("doctor")
                .flags("--limit-modules=java.base,java.instrument")
                .run()
                .assertSuccess();
        assertThat(outcome.out()).contains("can install here, but:", "no recordings", "no MXBean");
    }

    @Test
    void saysWhyTheAgentCannotInstall() throws Exception {
        Outcome outcome = Jvm.cli("doctor")
                .flags("-XX:+UnlockExperimentalVMOptions", "-XX:-VMContinuations")
                .run()
                .assertExit(1);
        assertThat(outcome.err().lines()).singleElement().asString().contains("cannot install", "VMContinuations");
    }
}
