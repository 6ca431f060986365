package dev.gmp.services.tests;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.services.driver.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    /** Runs the program and not ./demo, which might start a second build inside this one. */
    @Test
    void gmpKeepsServingBesideTheHogsAndLeavesARecording(@TempDir Path scratch) throws Exception {
        Path target = Checkout.ROOT.resolve("services/demo/target");
        Path output = scratch.resolve("output");
        Process demo = Checkout.java(
                        List.of("-Dgmp.root=" + Checkout.ROOT, "-cp", target + "/demo.jar:" + target + "/lib/*"),
                        "dev.gmp.services.demo.Demo")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(demo.waitFor(2, MINUTES)).as("ended").isTrue();
        } finally {
            demo.destroyForcibly();
        }

        assertThat(Files.readString(output)).containsPattern("Beside the hogs: requests a second +\\S+ +[1-9]");
        assertThat(demo.exitValue()).as(Files.readString(output)).isZero();
        var kinds = new HashSet<String>();
        try (var recording = new RecordingFile(Checkout.ROOT.resolve("target/demo.jfr"))) {
            while (recording.hasMoreEvents()) {
                kinds.add(recording.readEvent().getEventType().getName());
            }
        }
        assertThat(kinds).contains("gmp.Hog", "gmp.GStart");
    }
}
