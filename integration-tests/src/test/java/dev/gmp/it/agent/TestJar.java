package dev.gmp.it.agent;

import dev.gmp.it.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Packs the test classes, for what takes only a jar: agents, class archives and other users. */
final class TestJar {
    private TestJar() {}

    static Path write(Path jar, Map<String, String> attributes) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        attributes.forEach(manifest.getMainAttributes()::putValue);
        Path classes = Jvm.locationOf(TestJar.class);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new JarEntry(classes.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
        return jar;
    }

    /** A jar for {@code java -jar}, which runs {@link Workload}. */
    static Path application(Path directory) throws IOException {
        return write(directory.resolve("application.jar"), Map.of("Main-Class", Workload.class.getName()));
    }
}
