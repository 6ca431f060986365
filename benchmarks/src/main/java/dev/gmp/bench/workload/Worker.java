package dev.gmp.bench.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gmp.bench.report.Metric;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.DoubleSupplier;

/**
 * The measured JVM: {@code Worker NAME SIZE}. It starts the workload and replies with a virtual thread's description.
 * Each line of input is then the length of a phase in milliseconds, which it answers with {@code METRIC=VALUE} pairs.
 * It ends with its input. The Go program does the same.
 */
public final class Worker {
    /** The system property that adds gmp's counters to the readings. */
    public static final String COUNT = "gmp.bench.count";

    private static final Map<Metric, Probe> PROBES = new EnumMap<>(Metric.class);

    interface Probe {
        /** Called as a phase begins; the result is read as it ends. */
        DoubleSupplier begin();
    }

    private Worker() {}

    public static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var description = new FutureTask<>(() -> Thread.currentThread().toString());
        Thread.startVirtualThread(description).join();
        report(Metric.TIME, () -> {
            long operations = Load.OPERATIONS.sum();
            long start = System.nanoTime();
            return () -> (double) (System.nanoTime() - start) / (Load.OPERATIONS.sum() - operations);
        });
        Workload.valueOf(args[0].toUpperCase(Locale.ROOT)).start(Integer.parseInt(args[1]));
        if (Boolean.getBoolean(COUNT)) {
            SchedulerCounts.report();
        }
        System.out.println("reply " + description.get());

        var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            System.out.println(measure(Long.parseLong(line.strip())));
        }
        System.exit(0);
    }

    /** For a workload that measures more than its time. Called while it starts. */
    static void report(Metric metric, Probe probe) {
        PROBES.put(metric, probe);
    }

    private static String measure(long millis) throws InterruptedException {
        var readings = new EnumMap<Metric, DoubleSupplier>(Metric.class);
        PROBES.forEach((metric, probe) -> readings.put(metric, probe.begin()));
        Thread.sleep(millis);
        var reply = new StringBuilder("reply");
        readings.forEach((metric, reading) ->
                reply.append(' ').append(metric).append('=').append(reading.getAsDouble()));
        return reply.toString();
    }
}
