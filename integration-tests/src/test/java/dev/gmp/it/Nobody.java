package dev.gmp.it;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** Lets root run a JVM as the user nobody, who may be unable to read the checkout or Maven's repository. */
public record Nobody(Path scratch) {
    /** Whether the tests run as root. */
    public static boolean isNeeded() {
        return new UnixSystem().getUid() == 0;
    }

    static String[] command() {
        String setpriv = Needs.program("setpriv", "util-linux").toString();
        return new String[] {setpriv, "--reuid=65534", "--regid=65534", "--clear-groups"};
    }

    Path readableCopy(Path source) {
        try (Stream<Path> files = Files.walk(source)) {
            Path parent = readable(Files.createTempDirectory(readable(scratch), "copy"));
            for (Path file : files.toList()) {
                readable(Files.copy(file, parent.resolve(source.getParent().relativize(file))));
            }
            return parent.resolve(source.getFileName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path readable(Path file) throws IOException {
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
