package dev.gmp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

class MainTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Command(name = "broken", description = "Always fails.")
    static final class Broken implements Runnable {
        @Override
        public void run() {
            throw new Failure("no file named a\nb");
        }
    }

    private int run(String... args) {
        return Main.commandLine(new Broken())
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
    }

    @Test
    void printsTheProjectsVersion() {
        assertThat(run("--version")).isZero();
        assertThat(out.toString().strip()).matches("gmp \\d+\\.\\d+\\.\\d+\\S*");
    }

    @Test
    void everyCommandHasHelp() {
        assertThat(run("broken", "--help")).isZero();
        assertThat(out.toString()).contains("Usage: gmp broken", "Always fails.");
    }

    @Test
    void aFailureIsOneLine() {
        assertThat(run("broken")).isEqualTo(1);
        assertThat(err.toString().lines()).containsExactly("gmp: no file named a\\u000ab");
    }

    @Test
    void aMistypedCommandGetsTheNearestOne() {
        assertThat(run("brokn")).isEqualTo(2);
        assertThat(err.toString().lines()).singleElement().asString().contains("'brokn'", "Did you mean broken?");
    }

    @Test
    void noCommandListsThem() {
        assertThat(run()).isEqualTo(2);
        assertThat(err.toString()).contains("Commands:", "broken");
    }
}
