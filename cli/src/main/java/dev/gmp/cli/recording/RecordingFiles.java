package dev.gmp.cli.recording;

import dev.gmp.cli.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a recording is made of: one file, or the files of a JFR repository.
 *
 * @param parts oldest first; never empty
 */
record RecordingFiles(Path path, List<Part> parts) {
    /** A file with at least one chunk. */
    record Part(Path file, List<Chunk> chunks) {}

    /** Files of a directory that cannot be used are left out, with a word to {@code notes}. */
    static RecordingFiles find(Path path, Consumer<String> notes) throws IOException {
        if (!Files.exists(path)) {
            throw new Failure(path + " does not exist. Give a .jfr file, or a directory of JFR chunks.");
        }
        List<Part> parts = new ArrayList<>();
        if (Files.isDirectory(path)) {
            for (Path file : chunkFiles(path)) {
                try {
                    parts.add(new Part(file, Chunk.of(file)));
                } catch (Failure e) {
                    notes.accept(file.getFileName() + " is empty, truncated or no JFR chunk, and was left out.");
                }
            }
        } else {
            parts.add(new Part(path, Chunk.of(path)));
        }
        parts.removeIf(part -> part.chunks.isEmpty());
        if (parts.isEmpty()) {
            throw new Failure(path + " holds no readable JFR chunk. JFR writes once a second: record for longer.");
        }
        parts.sort(Comparator.comparingLong(part -> part.chunks.getFirst().startNanos()));
        return new RecordingFiles(path, parts);
    }

    long startNanos() {
        return chunks().mapToLong(Chunk::startNanos).min().orElseThrow();
    }

    long endNanos() {
        return chunks().mapToLong(Chunk::endNanos).max().orElseThrow();
    }

    Chunk lastChunk() {
        return parts.getLast().chunks.getLast();
    }

    private Stream<Chunk> chunks() {
        return parts.stream().flatMap(part -> part.chunks.stream());
    }

    /** JFR makes a directory for each JVM inside the repository that it is given, so that one is looked into too. */
    private static List<Path> chunkFiles(Path directory) throws IOException {
        List<Path> files = jfrFilesIn(directory);
        if (!files.isEmpty()) {
            return files;
        }
        List<Path> repositories = new ArrayList<>();
        for (Path child : list(directory)) {
            if (Files.isDirectory(child)
                    && Files.isReadable(child)
                    && !jfrFilesIn(child).isEmpty()) {
                repositories.add(child);
            }
        }
        if (repositories.isEmpty()) {
            throw new Failure(directory + " holds no .jfr file. Give a recording, or a directory of JFR chunks.");
        }
        if (repositories.size() > 1) {
            throw new Failure(directory + " holds the chunks of " + repositories.size() + " JVMs. Give one, such as "
                    + repositories.getLast() + ".");
        }
        return jfrFilesIn(repositories.getFirst());
    }

    private static List<Path> jfrFilesIn(Path directory) throws IOException {
        return list(directory).stream()
                .filter(file -> file.toString().endsWith(".jfr") && Files.isRegularFile(file))
                .toList();
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        }
    }
}
