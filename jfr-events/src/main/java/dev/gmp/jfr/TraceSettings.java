package dev.gmp.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;

/** {@code gmp-trace.jfc}, the JFR settings that turn the tracing events on. */
public final class TraceSettings {
    private TraceSettings() {}

    public static String text() throws IOException {
        try (InputStream in = requireNonNull(TraceSettings.class.getResourceAsStream("gmp-trace.jfc"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
