package dev.gmp.cli;

import dev.gmp.cli.live.ThreadsCommand;
import dev.gmp.cli.live.TopCommand;
import dev.gmp.cli.recording.JfcCommand;
import dev.gmp.cli.recording.ReportCommand;
import dev.gmp.cli.recording.TimelineCommand;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. A command writes to {@code spec.commandLine().getOut()} and fails with a {@link Failure}. */
@Command(
        name = "gmp",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "Shows what the gmp scheduler is doing. Run it as: java -jar gmp-agent.jar COMMAND",
        subcommands = {
            ReportCommand.class,
            TimelineCommand.class,
            ThreadsCommand.class,
            TopCommand.class,
            JfcCommand.class
        })
public final class Main {
    private Main() {}

    /** The parser with every command; {@code execute} gives 0 on success, 1 on failure and 2 for a wrong call. */
    public static CommandLine commandLine(Object... moreCommands) {
        CommandLine commandLine = new CommandLine(new Main());
        for (Object command : moreCommands) {
            commandLine.addSubcommand(command);
        }
        return commandLine
                .setExpandAtFiles(false)
                .setSubcommandsCaseInsensitive(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(Main::wrongCall)
                .setExecutionExceptionHandler(Main::failed);
    }

    private static int wrongCall(ParameterException problem, String[] args) {
        CommandLine command = problem.getCommandLine();
        String advice = "See '" + command.getCommandSpec().qualifiedName() + " --help'.";
        if (problem instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            advice = "Did you mean " + unmatched.getSuggestions().getFirst() + "?";
        }
        complain(command, problem.getMessage() + ". " + advice);
        if (args.length == 0) {
            command.usage(command.getErr());
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception problem, CommandLine command, ParseResult parsed) {
        complain(command, problem instanceof Failure ? String.valueOf(problem.getMessage()) : problem.toString());
        return ExitCode.SOFTWARE;
    }

    private static void complain(CommandLine command, String message) {
        command.getOut().flush();
        command.getErr().println("gmp: " + Terminal.safe(message));
        command.getErr().flush();
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (InputStream file = Main.class.getResourceAsStream("version.properties")) {
                Properties properties = new Properties();
                properties.load(file);
                return new String[] {"gmp " + properties.getProperty("version")};
            }
        }
    }
}
