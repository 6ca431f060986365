package dev.gmp.cli.recording;

import dev.gmp.cli.Failure;
import dev.gmp.cli.Units;
import dev.gmp.cli.recording.RecordingFiles.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A recording, or a window of one, whose events are read once, in no particular order. */
final class Recording {
    /** Takes the events. */
    interface Reader {
        void accept(Entry entry) throws IOException;
    }

    /** How many events go by between looks at the progress. */
    private static final int PROGRESS_STRIDE = 1 << 14;

    private final List<String> notes = new ArrayList<>();
    private final RecordingFiles files;
    private final long originNanos;
    private final Span window;

    /** Events can begin a little before the first chunk, so a window that is open at an end does not cut there. */
    private final Span wanted;

    private long read;
    private long gmpEvents;

    Recording(Path path, Span wanted) throws IOException {
        this.files = RecordingFiles.find(path, notes::add);
        this.originNanos = files.startNanos();
        this.wanted = wanted;
        long length = files.endNanos() - originNanos;
        if (wanted.start() > 0 && wanted.start() >= length) {
            throw new Failure(path + " is only " + Units.duration(length) + " long. Give a smaller --from.");
        }
        this.window = new Span(Math.max(0, wanted.start()), Math.min(length, wanted.end()));
        if (!files.lastChunk().finished()) {
            notes.add("The JVM did not finish this recording, so its last second or so is missing.");
        }
    }

    Path path() {
        return files.path();
    }

    Instant origin() {
        return Instant.ofEpochSecond(0, originNanos);
    }

    Span window() {
        return window;
    }

    long lastChunkStart() {
        return files.lastChunk().startNanos() - originNanos;
    }

    /** What the user should know about the state of the files. */
    List<String> notes() {
        return List.copyOf(notes);
    }

    void read(Progress progress, Reader reader) throws IOException {
        try (progress) {
            for (Part part : files.parts()) {
                Chunk last = part.chunks().getLast();
                if (last.finished()) {
                    read(part, part.file(), progress, reader);
                    continue;
                }
                Path copy = Files.createTempFile("gmp-", ".jfr");
                try {
                    last.copyFinished(part.file(), copy);
                    read(part, copy, progress, reader);
                } finally {
                    Files.delete(copy);
                }
            }
        }
        if (gmpEvents == 0) {
            throw new Failure(path() + " has no gmp events. Record a JVM that runs with -javaagent:gmp-agent.jar.");
        }
    }

    private void read(Part part, Path file, Progress progress, Reader reader) throws IOException {
        try (Parser parser = new Parser(file, originNanos)) {
            for (Entry entry = parser.next(); entry != null; entry = parser.next()) {
                if (entry.type().startsWith("gmp.")) {
                    gmpEvents++;
                }
                if (entry.span().overlaps(wanted)) {
                    reader.accept(entry);
                }
                if (++read % PROGRESS_STRIDE == 0) {
                    progress.show(read, (double) entry.span().end() / (files.endNanos() - originNanos));
                }
            }
        } catch (Parser.Damaged e) {
            if (!Files.isDirectory(path())) {
                throw new Failure(path() + " is damaged (" + e.getCause() + "). Copy or dump it again.");
            }
            notes.add(part.file().getFileName() + " is damaged, and was read as far as it goes.");
        }
    }
}
