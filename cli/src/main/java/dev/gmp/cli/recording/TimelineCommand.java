package dev.gmp.cli.recording;

import dev.gmp.cli.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "timeline",
        description = "Writes a recording in the Chrome trace format, for Perfetto and chrome://tracing: a lane for "
                + "each P and each M, and arrows from waker to woken.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class TimelineCommand implements Callable<Integer> {
    /** Viewers hold the whole trace in a browser tab. */
    private static final long VIEWABLE_BYTES = 256L << 20;

    @Spec
    private CommandSpec spec;

    @Mixin
    private Input input;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT.json",
            description = "The file to write.")
    private Path output;

    @Override
    public Integer call() throws IOException {
        Recording recording = input.open();
        input.checkOutput(output);
        Timeline timeline;
        try (ChromeTrace trace = new ChromeTrace(output)) {
            timeline = new Timeline(trace, recording.window());
            recording.read(input.progress(), timeline);
            trace.finish();
        }
        PrintWriter err = spec.commandLine().getErr();
        recording.notes().forEach(note -> err.println(Terminal.safe(note)));
        if (!timeline.hasRuns()) {
            err.println("No runs were traced, so this shows only hogs, stuck threads and counters. "
                    + "Run the agent with trace=FILE for the rest.");
        }
        long bytes = Files.size(output);
        if (bytes > VIEWABLE_BYTES) {
            err.println("At " + (bytes >> 20) + " MB this may be too much for a viewer. Cut it with --from and --to.");
        }
        err.flush();
        return ExitCode.OK;
    }
}
