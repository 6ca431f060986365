package dev.gmp.it.scenario;

import dev.gmp.it.Carriers;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Linux says about a thread or process, in /proc. */
public record OsThread(String id, String name, Scheduling scheduling, long wakeUps) {
    /** All that a new thread or process inherits from the scheduler's dealings with its creator. */
    public record Scheduling(int nice, int policy, String cpus, String sliceNanos) {}

    public static OsThread current() {
        return at("/proc/thread-self").orElseThrow();
    }

    public static OsThread of(Process process) {
        return at("/proc/" + process.pid()).orElseThrow();
    }

    public static List<OsThread> all() {
        return Stream.of(new File("/proc/self/task").listFiles())
                .flatMap(task -> at(task.getPath()).stream())
                .toList();
    }

    public static List<OsThread> carriers() {
        return all().stream()
                .filter(thread -> thread.name().startsWith(Carriers.GMP))
                .toList();
    }

    /** Empty when the thread has ended. */
    private static Optional<OsThread> at(String directory) {
        String sched = read(directory + "/sched").orElse("");
        return read(directory + "/stat")
                .flatMap(stat -> read(directory + "/status").map(status -> {
                    // proc_pid_stat(5) numbers the fields from 1, and the third follows the name.
                    String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
                    Scheduling scheduling = new Scheduling(
                            Integer.parseInt(fields[19 - 3]),
                            Integer.parseInt(fields[41 - 3]),
                            value(status, "Cpus_allowed_list"),
                            value(sched, "se.slice"));
                    long wakeUps = Long.parseLong(value(status, "voluntary_ctxt_switches"));
                    return new OsThread(value(status, "Pid"), value(status, "Name"), scheduling, wakeUps);
                }));
    }

    private static String value(String text, String key) {
        Matcher matcher = Pattern.compile("(?m)^" + key + "\\s*:\\s*(.*)$").matcher(text);
        return matcher.find() ? matcher.group(1) : "";
    }

    private static Optional<String> read(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException ended) {
            return Optional.empty();
        }
    }
}
