package dev.gmp.it;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Describes a JVM to fork, by default on the JDK that runs the tests and with a limit of 60 s.
 *
 * <pre>{@code
 * Jvm.program(Sleeper.class, "10").agent("procs=1").run().assertSuccess();
 * try (Running service = Jvm.program(Service.class).start()) {
 *     service.awaitLine("ready");
 *     Jvm.cli("threads", "" + service.pid()).run().assertSuccess();
 * }
 * }</pre>
 */
public final class Jvm {
    private final ProcessBuilder builder = new ProcessBuilder();
    private final List<String> wrapper = new ArrayList<>();
    private final List<String> flags = new ArrayList<>();
    private final Set<Path> classPath = new LinkedHashSet<>();
    private final List<String> arguments;
    private Class<?> program;
    private Jdk jdk = Jdk.current();
    private Duration limit = Duration.ofSeconds(60);
    private Path agentJar = agentJar();

    /** Null for no agent. */
    private String agentOptions;

    /** Null for no check. */
    private String expectedCarriers;

    private Jvm(List<String> arguments) {
        this.arguments = arguments;
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    }

    /**
     * Runs a class's {@code main} under the agent, with only the test classes on the class path. The JVM fails before
     * that unless a virtual thread runs on a carrier named {@code gmp-m-N}.
     */
    public static Jvm program(Class<?> program, String... arguments) {
        Jvm jvm = new Jvm(List.of(arguments));
        jvm.program = program;
        return jvm.libraries(program, Verified.class).agent("");
    }

    /** Runs {@code java -jar gmp-agent.jar ARGUMENTS}. */
    public static Jvm cli(String... arguments) {
        return java(Stream.concat(Stream.of("-jar", agentJar().toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Runs {@code java ARGUMENTS}, with no agent unless {@link #agent} is called, and never checks the carriers. */
    public static Jvm java(String... arguments) {
        return new Jvm(List.of(arguments));
    }

    public static Path agentJar() {
        return pathProperty("gmp.agent.jar");
    }

    /** The top of the checkout. */
    public static Path root() {
        return pathProperty("gmp.root");
    }

    /** The jar or directory that a class came from. */
    public static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Sets the agent's options, such as {@code procs=1,netpoll=off}. */
    public Jvm agent(String options) {
        agentOptions = options;
        expectedCarriers = Carriers.GMP;
        return this;
    }

    /** Uses a copy of the agent jar in place of the built one. */
    public Jvm agentAt(Path jar) {
        agentJar = jar;
        return this;
    }

    /** Leaves the agent out, and checks that the stock scheduler is in use. */
    public Jvm stock() {
        agentOptions = null;
        return expectFallBack();
    }

    /** Checks that the stock scheduler is in use although the agent is given. Call it after {@link #agent}. */
    public Jvm expectFallBack() {
        expectedCarriers = Carriers.STOCK;
        return this;
    }

    /** Starts the program directly, with no virtual thread before its own. Call it after {@link #agent}. */
    public Jvm unverified() {
        expectedCarriers = null;
        return this;
    }

    /** Adds JVM flags. They stand before the agent on the command line. */
    public Jvm flags(String... more) {
        flags.addAll(List.of(more));
        return this;
    }

    /** Adds the jars that hold these classes to the class path. */
    public Jvm libraries(Class<?>... types) {
        Stream.of(types).map(Jvm::locationOf).forEach(classPath::add);
        return this;
    }

    public Jvm classPath(Path... entries) {
        classPath.addAll(List.of(entries));
        return this;
    }

    public Jvm env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public Jvm directory(Path directory) {
        builder.directory(directory.toFile());
        return this;
    }

    /** Starts {@code java} through a command that execs it, such as {@code taskset -c 0}. */
    public Jvm through(String... command) {
        wrapper.addAll(List.of(command));
        return this;
    }

    /** Where the tests run as root, runs as nobody, from copies in {@code scratch}. Call it after the class path is set. */
    public Jvm unprivileged(Path scratch) {
        if (!Nobody.isNeeded()) {
            return this;
        }
        Nobody nobody = new Nobody(scratch);
        List<Path> copies = classPath.stream().map(nobody::readableCopy).toList();
        classPath.clear();
        classPath.addAll(copies);
        return agentAt(nobody.readableCopy(agentJar)).directory(scratch).through(Nobody.command());
    }

    public Jvm on(Jdk other) {
        jdk = other;
        return this;
    }

    public Jvm limit(Duration time) {
        limit = time;
        return this;
    }

    /** Runs to the end. */
    public Outcome run() throws IOException, InterruptedException {
        try (Running running = start()) {
            return running.finish();
        }
    }

    public Running start() throws IOException {
        return new Running(builder.command(command()), jdk, limit);
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(wrapper);
        command.add(jdk.tool("java").toString());
        command.addAll(flags);
        if (agentOptions != null) {
            command.add("-javaagent:" + agentJar + (agentOptions.isEmpty() ? "" : "=" + agentOptions));
        }
        if (!classPath.isEmpty()) {
            command.add("-cp");
            command.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
        }
        if (program != null) {
            if (expectedCarriers != null) {
                command.addAll(List.of(Verified.class.getName(), expectedCarriers));
            }
            command.add(program.getName());
        }
        command.addAll(arguments);
        return command;
    }

    private static Path pathProperty(String name) {
        return Path.of(requireNonNull(System.getProperty(name), name + " is not set: run the tests with mvn verify"))
                .normalize();
    }
}
