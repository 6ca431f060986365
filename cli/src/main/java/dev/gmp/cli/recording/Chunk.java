package dev.gmp.cli.recording;

import dev.gmp.cli.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/**
 * The header of one of the self-contained pieces that a JFR file is a row of. The JDK's parser does not show it, and
 * waits for ever on a chunk that its JVM never finished.
 *
 * @param size bytes that are safe to read: for an unfinished chunk, up to the last flush
 * @param startNanos since the epoch
 */
record Chunk(long size, long startNanos, long durationNanos, boolean finished) {
    private static final int HEADER_BYTES = 68;
    private static final int MAGIC = 0x464C5200; // "FLR\0"
    private static final int SIZE_AT = 8;
    private static final int METADATA_AT = 24;
    private static final int START_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int STATE_AT = 64;

    /** The chunks of a file; none if it has only one, that was never flushed. */
    static List<Chunk> of(Path file) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        try (FileChannel channel = FileChannel.open(file)) {
            long length = channel.size();
            if (length == 0) {
                throw new Failure(file + " is empty: JFR fills it when the recording ends. Wait for that or, "
                        + "if the JVM was killed, give the directory of its JFR repository (in java.io.tmpdir).");
            }
            for (long offset = 0; offset < length; offset += chunks.getLast().size) {
                ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
                int read = channel.read(header, offset);
                if (offset == 0 && header.getInt(0) != MAGIC) {
                    throw new Failure(
                            file + " is not a JFR recording. Give a .jfr file as the JVM wrote it, unpacked.");
                }
                long size = header.getLong(SIZE_AT);
                if (read < HEADER_BYTES || header.getInt(0) != MAGIC || size < HEADER_BYTES || size > length - offset) {
                    throw broken(file, offset);
                }
                boolean finished = header.get(STATE_AT) == 0;
                if (!finished && offset > 0) {
                    throw broken(file, offset);
                }
                if (finished || header.getLong(METADATA_AT) != 0) {
                    chunks.add(new Chunk(size, header.getLong(START_AT), header.getLong(DURATION_AT), finished));
                }
                if (!finished) {
                    break;
                }
            }
        }
        return chunks;
    }

    long endNanos() {
        return startNanos + durationNanos;
    }

    /** Copies the file that holds this unfinished chunk, making it a finished one that ends at the last flush. */
    void copyFinished(Path file, Path copy) throws IOException {
        try (var out = Files.newOutputStream(copy)) {
            Files.copy(file, out);
        }
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            // From the copy's own header: a JVM that is still alive may have flushed since this one was read.
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            channel.read(header, 0);
            channel.truncate(header.getLong(SIZE_AT));
            channel.write(ByteBuffer.allocate(1), STATE_AT);
        }
    }

    private static Failure broken(Path file, long wholeBytes) {
        return new Failure(file + " is truncated. Copy or dump it again"
                + (wholeBytes == 0 ? "." : ", or keep the part that is whole with head -c " + wholeBytes + "."));
    }
}
