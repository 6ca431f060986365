package dev.gmp.it.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import dev.gmp.it.Running;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A pid that cannot answer gets one line, and comes to no harm. */
class WrongTargetIT {
    @Test
    void aProcessThatIsNoJvmIsNotSignalled() throws Exception {
        Process sleeper = new ProcessBuilder("sleep", "60").start();
        try {
            assertOneLine(1, "is not a JVM", "threads", Long.toString(sleeper.pid()));
            assertThat(sleeper.isAlive()).isTrue();
        } finally {
            sleeper.destroyForcibly().waitFor();
        }
        assertOneLine(1, "there is no process", "top", Long.toString(sleeper.pid()));
    }

    @Test
    void aJvmWithoutTheAgentIsToldHowToGetIt() throws Exception {
        try (Running jvm = Jvm.program(Idle.class).stock().flags("-Xrs").start()) {
            jvm.awaitLine("ready");
            assertOneLine(1, "start it with -javaagent:gmp-agent.jar", "threads", Long.toString(jvm.pid()));
            assertThat(jvm.finish().assertSuccess().out()).isEqualTo("ready\n");
        }
    }

    @Test
    void aJvmThatForbidsAttachingIsLeftAlone() throws Exception {
        try (Running jvm =
                Jvm.program(Idle.class).flags("-XX:+DisableAttachMechanism").start()) {
            jvm.awaitLine("ready");
            assertOneLine(1, "DisableAttachMechanism", "top", Long.toString(jvm.pid()));
            assertThat(jvm.finish().assertSuccess().out()).isEqualTo("ready\n");
        }
    }

    @Test
    void aPidMustBeAPositiveNumber() throws Exception {
        assertOneLine(2, "'0' is not a whole number from 1", "threads", "0");
    }

    private static void assertOneLine(int exitCode, String words, String... command) throws Exception {
        Outcome outcome = Jvm.cli(command).run().assertExit(exitCode);
        assertThat(outcome.err().lines()).singleElement().asString().contains(words);
        assertThat(outcome.out()).isEmpty();
    }

    static final class Idle {
        public static void main(String[] arguments) throws IOException {
            System.out.println("ready");
            System.in.readAllBytes();
        }
    }
}
