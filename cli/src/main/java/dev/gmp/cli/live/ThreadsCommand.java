package dev.gmp.cli.live;

import dev.gmp.cli.Terminal;
import dev.gmp.cli.Units;
import dev.gmp.cli.wire.Census;
import dev.gmp.cli.wire.Protocol;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code threads PID}. */
@Command(
        name = "threads",
        description = "Groups a running JVM's virtual threads by stack; names deadlocks, hogs and leak suspects.")
public final class ThreadsCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Parameters(paramLabel = "PID", converter = Arguments.Positive.class, description = "A JVM that has the agent.")
    private int pid;

    @Option(names = "--json", description = "Print every group, with its whole stack, as JSON.")
    private boolean json;

    @Option(
            names = "--groups",
            paramLabel = "N",
            defaultValue = "20",
            converter = Arguments.Positive.class,
            description = "Groups and deadlocks to show (default: ${DEFAULT-VALUE}).")
    private int groups;

    @Option(
            names = "--depth",
            paramLabel = "N",
            defaultValue = "16",
            converter = Arguments.Positive.class,
            description = "Frames to show of each stack (default: ${DEFAULT-VALUE}).")
    private int depth;

    @Option(
            names = "--leak-age",
            paramLabel = "TIME",
            converter = Arguments.Nanos.class,
            description = "Suspect a leak where " + Census.Group.LEAK_SIZE + " threads have waited this long with no"
                    + " timeout (default: 1min, or a quarter of the JVM's uptime if that is less).")
    private long leakAgeNanos = Protocol.DEFAULT_LEAK_AGE;

    @Override
    public Integer call() throws IOException {
        Census census = takeCensus();
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            CensusJson.write(pid, census, out);
        } else {
            new CensusText(out, groups, depth).print(pid, census);
        }
        Terminal.finish(out);
        return ExitCode.OK;
    }

    private Census takeCensus() throws IOException {
        try (Connection connection = new Connection(pid, Protocol.THREADS, leakAgeNanos)) {
            Object answer = connection.next();
            for (; answer instanceof Protocol.Progress progress; answer = connection.next()) {
                showProgress(Units.count(progress.done()) + " of " + Units.count(progress.total(), "thread"));
            }
            return (Census) answer;
        } finally {
            showProgress("");
        }
    }

    private void showProgress(String text) {
        if (Terminal.isInteractive()) {
            spec.commandLine().getErr().append(Terminal.ERASE_LINE).append(text).flush();
        }
    }
}
