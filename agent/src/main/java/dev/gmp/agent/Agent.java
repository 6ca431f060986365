package dev.gmp.agent;

import dev.gmp.agent.manage.Management;
import dev.gmp.agent.record.JfrWiring;
import dev.gmp.agent.runtime.Installation;
import dev.gmp.agent.runtime.Installer;
import dev.gmp.agent.vm.MountEvents;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.function.Consumer;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;

/** Where the launcher enters the agent's module. */
public final class Agent {
    private static final String BRIDGE = "jdk.internal.vm.GmpBridge";

    private Agent() {}

    /**
     * Installs the scheduler and starts what watches it. Throws only while the stock scheduler is still in place.
     *
     * @param given the options, as the launcher's parser returns them
     * @param shortfall takes a sentence for each thing that the options ask for and do not get
     */
    public static void start(Map<String, Object> given, Instrumentation instrumentation, Consumer<String> shortfall) {
        Compatibility.require();
        Options options =
                Options.of(given, System.getProperties(), Runtime.getRuntime().availableProcessors());
        enterJdk();
        Installation installation = Installer.install(options, instrumentation, shortfall);
        try {
            JfrWiring.start(installation, options, shortfall);
            Management.start(installation, options, shortfall);
        } catch (RuntimeException | Error e) {
            shortfall.accept("the scheduler runs, but its events or metrics did not start: " + e);
        }
        if (options.chaos().isPresent()) {
            System.err.println("gmp: chaos=" + options.chaos().getAsLong());
        }
        if (!options.mountEvents()) {
            // Where they stay on, nothing is lost but speed.
            MountEvents.turnOff();
        }
    }

    /** Lets {@code doctor} load the classes that the agent would. It changes nothing that the JDK does. */
    public static void prepareForCommands() {
        try {
            Compatibility.require();
            enterJdk();
        } catch (IllegalStateException | UnsupportedOperationException | LinkageError e) {
            // The other commands work anywhere, and doctor finds the reason for itself.
        }
    }

    private static void enterJdk() {
        JavaLangAccess java = SharedSecrets.getJavaLangAccess();
        java.addEnableNativeAccess(Agent.class.getModule());
        java.defineClass(null, BRIDGE, Resources.read(BRIDGE.replace('.', '/') + ".bootdata"), null, "gmp");
    }
}
