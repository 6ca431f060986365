package dev.gmp.cli.recording;

import dev.gmp.cli.Terminal;
import dev.gmp.jfr.TraceSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "jfc",
        description = "Prints gmp-trace.jfc, the JFR settings that turn tracing on in any recording.",
        footer = {
            "",
            "  java -jar gmp-agent.jar jfc > /tmp/gmp-trace.jfc",
            "  jcmd PID JFR.start settings=/tmp/gmp-trace.jfc duration=10s filename=/tmp/t.jfr"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the field
public final class JfcCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        out.print(TraceSettings.text());
        Terminal.finish(out);
        return ExitCode.OK;
    }
}
