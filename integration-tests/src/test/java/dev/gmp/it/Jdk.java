package dev.gmp.it;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** An installed JDK and its feature release, such as 21. */
public record Jdk(Path home, int version) {
    /** The JDK that runs the tests. */
    public static Jdk current() {
        return new Jdk(
                Path.of(System.getProperty("java.home")), Runtime.version().feature());
    }

    /** Looks in {@code JAVA*_HOME} variables and the usual install directories. */
    public static Optional<Jdk> find(int version) {
        return Stream.concat(Stream.of(current().home()), candidates())
                .filter(home -> Files.isExecutable(home.resolve("bin/jcmd")) && Files.exists(home.resolve("release")))
                .map(home -> new Jdk(home, versionOf(home)))
                .filter(jdk -> jdk.version() == version)
                .findFirst();
    }

    /** As {@link #find}, but ends the test through {@link Needs} when there is none. */
    public static Jdk require(int version) {
        return Needs.present(find(version), "JDK " + version, "it in /usr/lib/jvm, or set JAVA" + version + "_HOME");
    }

    /** A program of this JDK, such as {@code java}, {@code jcmd} or {@code jfr}. */
    public Path tool(String name) {
        return home.resolve("bin").resolve(name);
    }

    private static Stream<Path> candidates() {
        Stream<Path> named = System.getenv().entrySet().stream()
                .filter(variable -> variable.getKey().matches("JAVA.*_HOME.*"))
                .map(Map.Entry::getValue)
                .map(Path::of);
        String user = System.getProperty("user.home");
        Stream<Path> installed = Stream.of("/usr/lib/jvm", "/opt", user + "/.sdkman/candidates/java", user + "/.jdks")
                .map(directory -> new File(directory).listFiles())
                .flatMap(children -> children == null ? Stream.empty() : Arrays.stream(children))
                .map(File::toPath)
                .sorted()
                // A conda environment keeps its JDK in lib/jvm.
                .flatMap(directory -> Stream.of(directory.resolve("lib/jvm"), directory));
        return Stream.concat(named, installed);
    }

    private static int versionOf(Path home) {
        Properties release = new Properties();
        try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
            release.load(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Integer.parseInt(release.getProperty("JAVA_VERSION", "0").replaceAll("^\\D*(\\d+).*", "$1"));
    }
}
