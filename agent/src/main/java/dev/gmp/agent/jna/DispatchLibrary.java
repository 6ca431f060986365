package dev.gmp.agent.jna;

import com.sun.jna.Platform;
import dev.gmp.agent.Resources;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.List;

/**
 * Loads JNA's native half in place of JNA's own loader, which creates directories in the user's home and initialises
 * {@code java.security} before the application has configured it.
 */
public final class DispatchLibrary {
    private static final String DIRECTORY_PROPERTY = "gmp.jna.tmpdir";

    private DispatchLibrary() {}

    /** Unpacks the library into the first directory that can be written to and executed from, and leaves no file. */
    public static void load() {
        byte[] library = Resources.read("com/sun/jna/" + Platform.RESOURCE_PREFIX + "/libjnidispatch.so");
        String chosen = System.getProperty(DIRECTORY_PROPERTY);
        List<String> directories = chosen != null
                ? List.of(chosen)
                : List.of(System.getProperty("java.io.tmpdir"), "/dev/shm", System.getProperty("user.home"));
        StringBuilder failures = new StringBuilder();
        for (String directory : directories) {
            try {
                loadThrough(new File(directory, "gmp-" + System.nanoTime() + ".so").getAbsoluteFile(), library);
                return;
            } catch (IOException | UnsatisfiedLinkError e) {
                failures.append(directory).append(": ").append(e.getMessage()).append("; ");
            }
        }
        throw new UnsatisfiedLinkError(
                failures + "set -D" + DIRECTORY_PROPERTY + " to a directory that is writable and not noexec");
    }

    @SuppressWarnings("restricted") // The agent's module has native access.
    private static void loadThrough(File file, byte[] library) throws IOException {
        if (!file.createNewFile()) {
            throw new IOException(file + " exists");
        }
        try {
            try (var out = new FileOutputStream(file)) {
                out.write(library);
            }
            System.load(file.getPath());
        } finally {
            file.delete();
        }
    }
}
