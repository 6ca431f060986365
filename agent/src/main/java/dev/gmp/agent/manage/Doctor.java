package dev.gmp.agent.manage;

import dev.gmp.agent.Compatibility;
import dev.gmp.agent.runtime.Installer;
import dev.gmp.cli.Failure;
import dev.gmp.cli.Terminal;
import dev.gmp.cli.Units;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code doctor}: a dry run of the installation, in the JVM that runs the command. */
@Command(
        name = "doctor",
        description = "Says whether the agent can install on this JDK and machine, and what it would go without."
                + " Run it with the service's JDK, user and container.")
final class Doctor implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    private CommandSpec spec;

    @Override
    public void run() {
        line("JDK      " + Runtime.version() + ", " + System.getProperty("java.home"));
        line("System   " + System.getProperty("os.name") + " " + System.getProperty("os.version") + " on "
                + System.getProperty("os.arch"));
        line("Default  " + Units.count(Runtime.getRuntime().availableProcessors(), "P")
                + ", one for each available CPU");
        line("");
        List<String> shortfalls = dryRun();
        noteIfMissing("jdk.jfr", "no recordings", shortfalls);
        noteIfMissing("java.management", "no MXBean", shortfalls);
        noteIfMissing("jdk.attach", "threads and top must be run with another JDK", shortfalls);
        line("The agent can install here" + (shortfalls.isEmpty() ? ", with every feature." : ", but:"));
        shortfalls.forEach(shortfall -> line("  - " + shortfall));
    }

    private static List<String> dryRun() {
        List<String> shortfalls = new ArrayList<>();
        try {
            Compatibility.require();
            Installer.check(shortfalls::add);
        } catch (RuntimeException | LinkageError e) {
            throw new Failure(
                    "the agent cannot install here, and would leave the stock scheduler: " + e.getMessage(), e);
        }
        return shortfalls;
    }

    private static void noteIfMissing(String module, String consequence, List<String> shortfalls) {
        if (ModuleLayer.boot().findModule(module).isEmpty()) {
            shortfalls.add(consequence + ": this runtime has no " + module + " module");
        }
    }

    private void line(String text) {
        PrintWriter out = spec.commandLine().getOut();
        out.println(Terminal.safe(text));
        out.flush();
    }
}
