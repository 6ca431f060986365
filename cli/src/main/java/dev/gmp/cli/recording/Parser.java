package dev.gmp.cli.recording;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/** The JDK's parser, with the many ways in which it fails on bad bytes made into one. */
final class Parser implements Closeable {
    /** The file's header is good and its body is not. */
    static final class Damaged extends IOException {
        private static final long serialVersionUID = 1;

        Damaged(Throwable cause) {
            super(cause);
        }
    }

    private final RecordingFile file;
    private final long originNanos;

    Parser(Path path, long originNanos) throws Damaged {
        this.originNanos = originNanos;
        try {
            this.file = new RecordingFile(path);
        } catch (IOException | RuntimeException | InternalError e) {
            throw new Damaged(e);
        }
    }

    /** Null at the end. */
    @Nullable
    Entry next() throws Damaged {
        if (!file.hasMoreEvents()) {
            return null;
        }
        try {
            RecordedEvent event = file.readEvent();
            Span span = new Span(sinceOrigin(event.getStartTime()), sinceOrigin(event.getEndTime()));
            return new Entry(event.getEventType().getName(), span, event);
        } catch (IOException | RuntimeException | InternalError e) {
            throw new Damaged(e);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private long sinceOrigin(Instant time) {
        return TimeUnit.SECONDS.toNanos(time.getEpochSecond()) + time.getNano() - originNanos;
    }
}
