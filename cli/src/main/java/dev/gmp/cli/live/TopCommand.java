package dev.gmp.cli.live;

import dev.gmp.cli.Terminal;
import dev.gmp.cli.wire.Protocol;
import dev.gmp.cli.wire.Vitals;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code top PID}. */
@Command(name = "top", description = "Shows a running JVM's Ps, Ms, queues and wait percentiles, until Ctrl-C.")
public final class TopCommand implements Callable<Integer> {
    private static final String CLEAR_SCREEN = "\033[H\033[2J";

    /** Each screen costs the target a few stacks of running threads. */
    private static final long SHORTEST_INTERVAL_MILLIS = 100;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Parameters(paramLabel = "PID", converter = Arguments.Positive.class, description = "A JVM that has the agent.")
    private int pid;

    @Option(
            names = {"-d", "--interval"},
            paramLabel = "TIME",
            defaultValue = "1s",
            converter = Arguments.Nanos.class,
            description = "Time between screens (default: ${DEFAULT-VALUE}).")
    private long intervalNanos;

    @Option(
            names = {"-n", "--count"},
            paramLabel = "N",
            converter = Arguments.Positive.class,
            description = "End after this many screens.")
    private int count = Integer.MAX_VALUE;

    @Override
    public Integer call() throws IOException {
        if (TimeUnit.NANOSECONDS.toMillis(intervalNanos) < SHORTEST_INTERVAL_MILLIS) {
            throw new ParameterException(
                    spec.commandLine(), "The interval must be at least " + SHORTEST_INTERVAL_MILLIS + "ms");
        }
        PrintWriter out = spec.commandLine().getOut();
        try (Connection connection = new Connection(pid, Protocol.TOP, intervalNanos)) {
            // The writer wraps System.out, which alone hears that the reader of a pipe has gone.
            for (int shown = 0; shown < count && !System.out.checkError(); shown++) {
                String screen = VitalsText.screen(pid, (Vitals) connection.next());
                out.print(Terminal.isInteractive() ? CLEAR_SCREEN + screen : screen + "\n");
                out.flush();
            }
        }
        return ExitCode.OK;
    }
}
