package dev.gmp.launcher;

import java.lang.instrument.Instrumentation;

/** The entry point of {@code java -jar}. */
public final class Main {
    private static Instrumentation instrumentation;

    private Main() {}

    /**
     * Runs before {@link #main}, as the jar's {@code Launcher-Agent-Class}: {@code doctor} needs the access to the JDK
     * that the agent has.
     *
     * @param ignored always empty
     * @param given the JVM's
     */
    public static void agentmain(String ignored, Instrumentation given) {
        instrumentation = given;
    }

    /**
     * Runs a command.
     *
     * @param arguments the command and its arguments
     */
    public static void main(String[] arguments) {
        try {
            Class<?> agent = HiddenClasses.load("dev.gmp.agent.Agent", instrumentation, true);
            agent.getMethod("prepareForCommands").invoke(null);
            Class.forName("dev.gmp.agent.manage.Tools", true, agent.getClassLoader())
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) arguments);
        } catch (Throwable failure) {
            Messages.exit(Messages.describe(failure));
        }
    }
}
