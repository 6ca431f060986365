package dev.gmp.cli.live;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.gmp.cli.Failure;
import dev.gmp.cli.wire.Protocol;
import java.io.IOException;

/** The one class that needs the {@code jdk.attach} module. */
final class Attach {
    private Attach() {}

    /** Has the agent open a socket, and returns its path as the target sees it. */
    static String askForSocket(long pid) {
        String answer = agentProperty(pid);
        if (answer.isEmpty()) {
            throw new Failure("JVM " + pid + " runs without the gmp agent; start it with -javaagent:gmp-agent.jar"
                    + " (if you did, its standard error says why the agent stood back).");
        }
        if (!answer.startsWith("/")) {
            throw new Failure("the agent in JVM " + pid + " could not open a socket: " + answer);
        }
        return answer;
    }

    private static String agentProperty(long pid) {
        try {
            VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
            try {
                return jvm.getAgentProperties().getProperty(Protocol.SOCKET_PROPERTY, "");
            } finally {
                jvm.detach();
            }
        } catch (AttachNotSupportedException | IOException e) {
            throw new Failure(
                    "cannot attach to JVM " + pid + " (" + e.getMessage()
                            + "); it must be yours, and started without -XX:+DisableAttachMechanism.",
                    e);
        }
    }
}
