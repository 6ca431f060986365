package dev.gmp.services.driver;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where the built files are, and how a JVM is started on them. */
public final class Checkout {
    public static final Path ROOT = Path.of(System.getProperty("gmp.root", "")).toAbsolutePath();
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    public static final Path AGENT = ROOT.resolve("agent/target/gmp-agent.jar");

    private Checkout() {}

    /** A command that runs this JVM's own JDK. */
    public static ProcessBuilder java(List<String> options, String... arguments) {
        var command = new ArrayList<String>();
        command.add(JAVA.toString());
        command.addAll(options);
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** The directories of PATH. */
    public static Stream<Path> searchPath() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(":")).map(Path::of);
    }
}
