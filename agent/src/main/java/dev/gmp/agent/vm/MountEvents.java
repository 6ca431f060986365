package dev.gmp.agent.vm;

import java.util.Optional;
import jdk.internal.misc.VM;

/**
 * Stops the JVM from telling JVMTI of every mount and unmount, which it does as soon as any agent is loaded. Java
 * agents cannot receive those events. Whoever asks for a JVMTI environment later, such as an agent that is attached,
 * turns them on again, as on a JVM that started with no agent.
 */
public final class MountEvents {
    private MountEvents() {}

    /**
     * Turns the events off, unless somebody may want them.
     *
     * @return the reason, if they stay on
     */
    public static Optional<String> turnOff() {
        for (String argument : VM.getRuntimeArguments()) {
            if (argument.startsWith("-agentlib:")
                    || argument.startsWith("-agentpath:")
                    || argument.startsWith("-Xrun")) {
                return Optional.of("a debugger or native agent is present");
            }
        }
        VmFlags flags = VmFlags.open();
        if (flags == null) {
            return Optional.of("the JVM's flags cannot be reached");
        }
        try {
            if (flags.getBoolean("WhiteBoxAPI")) {
                return Optional.of("the application uses the WhiteBox API");
            }
            WhiteBox.stopNotifyingJvmti(flags);
            return Optional.empty();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            return Optional.of(e.toString());
        }
    }
}
