package dev.gmp.it;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Skips a test whose prerequisite is missing, saying what to install. With {@code CI=true} it fails instead. */
public final class Needs {
    private Needs() {}

    /** Returns what was found, or ends the test with "needs WHAT: install INSTALL". */
    public static <T> T present(Optional<T> found, String what, String install) {
        if (found.isPresent()) {
            return found.get();
        }
        String message = "needs " + what + ": install " + install;
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            return fail(message);
        }
        System.out.println("Skipped, " + message);
        return abort(message);
    }

    /** Finds a program on the PATH. */
    public static Path program(String name, String install) {
        Optional<Path> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
        return present(found, name, install);
    }
}
