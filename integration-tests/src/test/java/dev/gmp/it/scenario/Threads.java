package dev.gmp.it.scenario;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;

/** Small verbs that scenarios are written in. */
public final class Threads {
    private static final int DUMP_LINES = 2000;

    private Threads() {}

    /** Runs a job on a virtual thread and waits for it. */
    public static void runVirtual(Job job) throws Exception {
        Worker.virtual(job).join();
    }

    public static <T> T callVirtual(Callable<T> job) throws Exception {
        return callOn(Thread.ofVirtual(), job);
    }

    public static <T> T callOn(Thread.Builder builder, Callable<T> job) throws Exception {
        AtomicReference<T> result = new AtomicReference<>();
        Worker.on(builder, () -> result.set(job.call())).join();
        return result.get();
    }

    /** Runs jobs on as many virtual threads and waits for them all. */
    public static void inParallel(int count, Job.Numbered job) throws Exception {
        Worker.joinAll(Worker.many(count, job));
    }

    /** Polls for a condition; the scenario's time limit is the only one. */
    public static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(Duration.ofNanos(200_000));
        }
    }

    /** Computes for a time on the clock, with no call that could unmount. */
    public static void spin(long nanos) {
        long began = System.nanoTime();
        while (System.nanoTime() - began < nanos) {
            Thread.onSpinWait();
        }
    }

    public static Duration time(Job job) throws Exception {
        long began = System.nanoTime();
        job.run();
        return Duration.ofNanos(System.nanoTime() - began);
    }

    public static void assertLasts(Duration least, Job job) throws Exception {
        Duration taken = time(job);
        assertTrue(taken.compareTo(least) >= 0, () -> "took " + taken + ", less than " + least);
    }

    public static void assertWithin(Duration most, Job job) throws Exception {
        Duration taken = time(job);
        assertTrue(taken.compareTo(most) <= 0, () -> "took " + taken + ", more than " + most);
    }

    /** The JDK's dump of all threads, virtual ones included. */
    public static String dump(ThreadDumpFormat format) throws IOException {
        Path directory = Files.createTempDirectory("gmp-dump");
        Path file = directory.resolve("threads");
        try {
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).dumpThreads(file.toString(), format);
            return Files.readString(file);
        } finally {
            Files.deleteIfExists(file);
            Files.delete(directory);
        }
    }

    /** Prints the start of a dump. It gives up after a while, since a dump waits for each thread to hold still. */
    public static void printDump() throws InterruptedException {
        Worker.platform(() -> dump(ThreadDumpFormat.TEXT_PLAIN)
                        .lines()
                        .limit(DUMP_LINES)
                        .forEach(System.out::println))
                .thread()
                .join(Duration.ofSeconds(5));
    }

    /** The bytes of heap in use after a full collection. */
    public static long liveHeap() {
        System.gc();
        // The current usage would count each allocation buffer handed out since as full.
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }
}
