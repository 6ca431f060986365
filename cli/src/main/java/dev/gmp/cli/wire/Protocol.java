package dev.gmp.cli.wire;

import java.io.ObjectInputFilter;
import java.io.Serializable;

/**
 * How the command line talks to the agent.
 *
 * <p>It attaches and reads the JVM's agent properties, which the JVM allows its own user and root only. That read makes
 * the agent open a Unix-domain socket in a private directory, for one connection, and {@link #SOCKET_PROPERTY} gives
 * its path. The request is a UTF string and a long; the answers are serialized records of this package. The agent
 * deserializes nothing.
 *
 * <p>JMX was rejected because its local connector leaves a TCP port open for good, and loading an agent because that
 * prints a warning in the target.
 */
public final class Protocol {
    public static final String SOCKET_PROPERTY = "dev.gmp.socket";

    /** Takes the leak age in nanoseconds; answers with any number of {@link Progress}, then a {@link Census}. */
    public static final String THREADS = "threads";

    /** Takes the interval in nanoseconds; answers with {@link Vitals} until the caller hangs up. */
    public static final String TOP = "top";

    /** As a leak age, lets the agent choose. */
    public static final long DEFAULT_LEAK_AGE = -1;

    /** Root may be the reader and any user the writer, so nothing but plain data is let in. */
    public static final ObjectInputFilter ANSWERS = ObjectInputFilter.Config.createFilter(
            "maxdepth=16;maxarray=1000000;dev.gmp.cli.wire.*;java.lang.Enum;java.lang.Object;java.lang.StackTraceElement;"
                    + "java.util.CollSer;java.util.ImmutableCollections$*;!*");

    private Protocol() {}

    /** A census has looked at {@code done} of about {@code total} virtual threads. */
    public record Progress(long done, long total) implements Serializable {}

    /** Stands in for any answer. */
    public record Refusal(String reason) implements Serializable {}
}
