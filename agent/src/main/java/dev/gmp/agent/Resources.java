package dev.gmp.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The agent's own files, which its class loader holds in memory. */
public final class Resources {
    private Resources() {}

    /** Takes a path from the root, with no leading slash. */
    public static byte[] read(String path) {
        try (InputStream in = Resources.class.getClassLoader().getResourceAsStream(path)) {
            if (in == null) {
                throw new IllegalStateException("the agent's jar has no " + path);
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
