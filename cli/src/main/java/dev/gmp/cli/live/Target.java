package dev.gmp.cli.live;

import dev.gmp.cli.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A process, as {@code /proc} shows it. */
record Target(long pid) {
    private static final long SIGQUIT_BIT = 1 << 2;

    /** Attaching sends SIGQUIT, which kills a process that does not expect it, and JDK 21 sends it unchecked. */
    void checkAttachable() throws IOException {
        try {
            List<String> status = Files.readAllLines(proc("status"), StandardCharsets.ISO_8859_1);
            String process = field(status, "Tgid");
            if (!process.equals(Long.toString(pid))) {
                throw new Failure(pid + " is a thread of process " + process + "; give that pid.");
            }
            if (!isJvm()) {
                throw new Failure("process " + pid + " is not a JVM; 'jcmd -l' lists those that run.");
            }
            if (field(status, "State").equals("(stopped)")) {
                throw new Failure("JVM " + pid + " is stopped; continue it with 'kill -CONT " + pid + "'.");
            }
            boolean catchesQuit = (Long.parseUnsignedLong(field(status, "SigCgt"), 16) & SIGQUIT_BIT) != 0;
            if (!catchesQuit && !Files.exists(file("/tmp/.java_pid" + field(status, "NSpid")))) {
                throw new Failure("JVM " + pid + " does not accept attaching; if it is still starting, try again.");
            }
        } catch (NoSuchFileException e) {
            throw new Failure("there is no process " + pid + "; 'jcmd -l' lists the JVMs that run.", e);
        } catch (AccessDeniedException e) {
            throw new Failure("process " + pid + " belongs to another user; run this command as that user.", e);
        }
    }

    /** Where this process finds what the target, which may be in a container, calls {@code absolutePath}. */
    Path file(String absolutePath) {
        return proc("root" + absolutePath);
    }

    private boolean isJvm() throws IOException {
        try (Stream<String> mappings = Files.lines(proc("maps"), StandardCharsets.ISO_8859_1)) {
            return mappings.anyMatch(mapping -> mapping.contains("/libjvm.so"));
        }
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }

    /** The last word on the field's line; for NSpid that is the pid by which the process knows itself. */
    private static String field(List<String> status, String name) {
        return status.stream()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.replaceFirst(".*\\s", ""))
                .findFirst()
                .orElse("");
    }
}
