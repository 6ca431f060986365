package dev.gmp.packager;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lays out the contents of gmp-agent.jar: the launcher in plain sight, and all else where no class loader looks. */
public final class Packager {
    private static final Pattern UNWANTED = Pattern.compile("(.*/)?(module|package)-info\\.class"
            + "|net/bytebuddy/(?!jar/asm/).*"
            + "|com/sun/jna/(?!linux-(x86-64|aarch64)/).*jnidispatch.*");
    private static final Pattern LEGAL = Pattern.compile("(?i).*(licen[cs]e|notice|third-party|AL2.0).*");
    private static final Pattern COMMANDS_ONLY = Pattern.compile("(dev/gmp/cli(?!/wire/)|picocli|com/fasterxml)/.*");

    private Packager() {}

    /** Takes the directory to fill and the bridge's classes. Maven runs it with the agent's run-time class path. */
    public static void main(String[] arguments) throws IOException, URISyntaxException {
        Path output = Path.of(arguments[0]);
        Map<String, byte[]> files = new TreeMap<>();
        for (URL element : ((URLClassLoader) Packager.class.getClassLoader()).getURLs()) {
            Path source = Path.of(element.toURI());
            read(source).forEach((name, content) -> {
                if (!name.startsWith("META-INF/")) {
                    files.put(name, content);
                } else if (LEGAL.matcher(name).matches()) {
                    files.put(placeOfNotice(source, name), content);
                }
            });
        }
        files.keySet().removeIf(name -> name.startsWith("dev/gmp/packager/"));
        files.replaceAll((name, content) -> JnaIsolation.appliesTo(name) ? JnaIsolation.rewrite(content) : content);
        Pruner.removeUnused(files, "net/bytebuddy/");
        files.putAll(classLists(files));
        read(Path.of(arguments[1])).forEach((name, content) -> files.put(name.replace(".class", ".bootdata"), content));

        delete(output);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path target = output.resolve(placeInJar(file.getKey()));
            Files.createDirectories(target.getParent());
            Files.write(target, file.getValue());
        }
    }

    private static String placeOfNotice(Path source, String name) {
        String library = source.getFileName().toString().replace(".jar", "");
        boolean ours = Files.isDirectory(source) || library.startsWith("gmp-");
        return ours ? name : "META-INF/licenses/" + library + name.substring(name.lastIndexOf('/'));
    }

    private static String placeInJar(String name) {
        if (name.startsWith("dev/gmp/launcher/") || name.startsWith("META-INF/")) {
            return name;
        }
        String part = COMMANDS_ONLY.matcher(name).matches() ? "cli/" : "agent/";
        return "META-INF/gmp/" + part + name + (name.endsWith(".class") ? "data" : "");
    }

    /** What the preloader reads. */
    private static Map<String, byte[]> classLists(Map<String, byte[]> files) {
        Map<String, String> lists = new TreeMap<>();
        for (String name : files.keySet()) {
            if (name.matches("dev/gmp/(?!launcher/|cli/).*\\.class")) {
                lists.merge(
                        name.replaceAll("[^/]+$", "classes.list"),
                        name.replaceAll("\\.class$", "").replace('/', '.'),
                        (earlier, next) -> earlier + "\n" + next);
            }
        }
        Map<String, byte[]> encoded = new TreeMap<>();
        lists.forEach((name, list) -> encoded.put(name, list.getBytes(UTF_8)));
        return encoded;
    }

    private static Map<String, byte[]> read(Path directoryOrJar) throws IOException {
        if (!Files.isRegularFile(directoryOrJar)) {
            return readTree(directoryOrJar);
        }
        try (FileSystem jar = FileSystems.newFileSystem(directoryOrJar)) {
            return readTree(jar.getPath("/"));
        }
    }

    private static Map<String, byte[]> readTree(Path root) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (Path path : deepestFirst(root)) {
            String name = root.relativize(path).toString().replace(File.separatorChar, '/');
            if (!UNWANTED.matcher(name).matches() && Files.isRegularFile(path)) {
                files.put(name, Files.readAllBytes(path));
            }
        }
        return files;
    }

    private static void delete(Path root) throws IOException {
        for (Path path : deepestFirst(root)) {
            Files.delete(path);
        }
    }

    private static List<Path> deepestFirst(Path root) throws IOException {
        if (Files.notExists(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.sorted(Comparator.reverseOrder()).toList();
        }
    }
}
