package dev.gmp.cli.recording;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gmp.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A command that was run in this JVM. */
record Run(int exitCode, String out, String err) {
    /** The integration tests' {@code Troubled} program, traced by release 0.1.0. Never to be made again. */
    static final Path FIXTURE = Path.of(URI.create(
            requireNonNull(Run.class.getResource("/recordings/0.1.0.jfr")).toString()));

    static Run of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Run(exitCode, out.toString(), err.toString());
    }

    Run assertSuccess() {
        assertThat(exitCode).as(err).isZero();
        return this;
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(assertSuccess().out);
    }

    void assertFails(int expectedCode, String... words) {
        assertThat(err.lines()).singleElement().asString().contains(words);
        assertThat(out).isEmpty();
        assertThat(exitCode).isEqualTo(expectedCode);
    }
}
