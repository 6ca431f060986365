package dev.gmp.cli.recording;

import dev.gmp.cli.Failure;
import dev.gmp.cli.Modules;
import dev.gmp.cli.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that say what to read, for each command that reads a recording. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class Input {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE.jfr", description = "A recording, or a directory of JFR chunks.")
    private Path path;

    @Option(names = "--from", paramLabel = "SECONDS", description = "Leave out what ended before this time.")
    private double from = Double.NEGATIVE_INFINITY;

    @Option(names = "--to", paramLabel = "SECONDS", description = "Leave out what began after this time.")
    private double to = Double.POSITIVE_INFINITY;

    Recording open() throws IOException {
        boolean valid = (from >= 0 || Double.isInfinite(from)) && to > Math.max(0, from);
        if (!valid) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--from and --to are seconds from the recording's start, and --to is the later");
        }
        Modules.require("jdk.jfr");
        try {
            return new Recording(path, new Span((long) (from * 1e9), (long) (to * 1e9)));
        } catch (AccessDeniedException e) {
            throw new Failure(e.getFile() + " may not be read by this user.", e);
        }
    }

    Progress progress() {
        return new Progress(spec.commandLine().getErr(), Terminal.isInteractive(), System::nanoTime);
    }

    /** Fails now, rather than after a long read, if {@code output} is no place to write to. */
    void checkOutput(Path output) throws IOException {
        if (Files.isDirectory(output)) {
            throw new Failure(output + " is a directory. Give the name of a file to write.");
        }
        if (!Files.isDirectory(output.toAbsolutePath().resolveSibling("."))) {
            throw new Failure(output + " cannot be written: its directory does not exist.");
        }
        if (Files.exists(output) && Files.isSameFile(output, path)) {
            throw new Failure(output + " is the recording itself. Give another file to write.");
        }
    }

    static Writer create(Path output) throws IOException {
        try {
            return Files.newBufferedWriter(output);
        } catch (AccessDeniedException e) {
            throw new Failure(output + " may not be written by this user.", e);
        }
    }
}
