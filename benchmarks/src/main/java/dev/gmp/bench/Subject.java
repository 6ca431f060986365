package dev.gmp.bench;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A measured process, as Linux shows it from outside. */
record Subject(long pid) {
    private static final int SIGINT = 2;
    private static final int SIGCONT = 18;
    private static final int SIGSTOP = 19;
    private static final Libc LIBC = Native.load(Platform.C_LIBRARY_NAME, Libc.class);

    private interface Libc extends Library {
        int kill(int pid, int signal);

        int clock_getcpuclockid(int pid, int[] clock);

        int clock_gettime(int clock, long[] time) throws LastErrorException;
    }

    /** Takes it off the CPUs, with its compiler and its timers, while others have their turn. */
    void freeze() {
        LIBC.kill((int) pid, SIGSTOP);
    }

    void thaw() {
        LIBC.kill((int) pid, SIGCONT);
    }

    void interrupt() {
        LIBC.kill((int) pid, SIGINT);
    }

    /** Of all its threads, ended ones too. The 10 ms ticks of /proc would be too coarse for a short or light phase. */
    long cpuNanos() throws IOException {
        int[] clock = {0};
        if (LIBC.clock_getcpuclockid((int) pid, clock) != 0) {
            throw new IOException("process " + pid + " has ended");
        }
        long[] time = {0, 0};
        LIBC.clock_gettime(clock[0], time);
        return time[0] * 1_000_000_000 + time[1];
    }

    /** The CPU time of the JIT's live threads. */
    long compilerNanos() {
        return sumOverThreads(thread -> read(thread, "comm").anyMatch(name -> name.contains("CompilerThre"))
                ? read(thread, "schedstat")
                        .mapToLong(line -> Long.parseLong(line.substring(0, line.indexOf(' '))))
                        .sum()
                : 0);
    }

    /** How often each live thread has gone to sleep, by thread id. */
    Map<String, Long> sleeps() {
        return threads()
                .collect(Collectors.toMap(
                        File::getName,
                        thread -> read(thread, "status")
                                .filter(line -> line.startsWith("voluntary_ctxt_switches"))
                                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                                .sum()));
    }

    long threadCount() {
        return threads().count();
    }

    private long sumOverThreads(ToLongFunction<File> figure) {
        return threads().mapToLong(figure).sum();
    }

    private Stream<File> threads() {
        return Stream.ofNullable(new File("/proc/" + pid + "/task").listFiles()).flatMap(Arrays::stream);
    }

    private static Stream<String> read(File thread, String name) {
        try {
            return Files.readAllLines(thread.toPath().resolve(name)).stream();
        } catch (IOException threadEnded) {
            return Stream.empty();
        }
    }
}
