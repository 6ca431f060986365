package dev.gmp.bench;

import static java.util.stream.Collectors.joining;

import dev.gmp.bench.Benchmark.Turn;
import dev.gmp.bench.report.Metric;
import dev.gmp.bench.workload.OneThread;
import dev.gmp.bench.workload.Workload;
import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;

/** Measurements of a workload in a process of its own. */
final class WorkloadTurns {
    /** Hogs are told from other threads only as each uses up a slice. */
    private static final Duration HOGS_SETTLE = Duration.ofSeconds(1);

    /** Compilation after start-up would pass for idle CPU. */
    private static final Duration IDLE_SETTLE = Duration.ofSeconds(1);

    private WorkloadTurns() {}

    static Turn of(Workload workload, int size, Metric... wanted) {
        return (lab, side) -> {
            boolean hogs = workload == Workload.HOGS || workload == Workload.BACKLOG;
            Duration warmup = Collections.max(List.of(lab.settings.warmup, hogs ? HOGS_SETTLE : Duration.ZERO));
            Map<Metric, Double> readings =
                    measure(lab.worker(side, workload.toString(), size, warmup), lab.settings.phase);
            readings.keySet().retainAll(List.of(wanted));
            if (hogs) {
                lab.discardWorkers(); // a frozen sleeper would wake late through no fault of its scheduler
            }
            return readings;
        };
    }

    static Turn idle(int threads) {
        return (lab, side) ->
                whileIdle(lab.worker(side, Workload.IDLE.toString(), threads, IDLE_SETTLE), lab.settings.phase);
    }

    /** The time of the command, and the worst phase that the worker had meanwhile. */
    static Turn census(int threads) {
        return (lab, side) -> {
            Child worker = lab.worker(side, Workload.CENSUS.toString(), threads, lab.settings.warmup);
            long start = System.nanoTime();
            List<String> jar =
                    List.of("-jar", lab.settings.agent.toAbsolutePath().toString());
            Process command = Checkout.java(jar, "threads", Long.toString(worker.pid()), "--groups=1")
                    .redirectErrorStream(true)
                    .start();
            var end = command.onExit().thenApply(ended -> System.nanoTime());
            var worst = new EnumMap<Metric, Double>(Metric.class);
            do {
                measure(worker, lab.settings.phase).forEach((metric, value) -> worst.merge(metric, value, Math::max));
            } while (command.isAlive());
            String output = command.inputReader().lines().collect(joining("\n"));
            if (!output.contains(String.format(Locale.ROOT, "%,d thread", threads))) {
                throw new IOException("threads did not count them all: " + output);
            }
            worst.keySet().retainAll(List.of(Metric.TIME, Metric.LATENESS));
            worst.put(Metric.CENSUS, (end.join() - start) / 1e9);
            return worst;
        };
    }

    static Map<Metric, Double> whileIdle(Child child, Duration phase) throws IOException, InterruptedException {
        var subject = new Subject(child.pid());
        Map<String, Long> before = subject.sleeps();
        long cpu = subject.cpuNanos();
        long start = System.nanoTime();
        Thread.sleep(phase);
        double nanos = (double) (System.nanoTime() - start);
        double percent = (subject.cpuNanos() - cpu) * 100 / nanos;
        long sleeps = subject.sleeps().entrySet().stream()
                .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                .sum();
        return Map.of(Metric.IDLE_CPU, percent, Metric.WAKE_UPS, sleeps * 1e9 / nanos);
    }

    static Map<Metric, Double> startUp(Lab lab, Side side) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Child jvm = lab.java(side, List.of(), OneThread.class);
        try (jvm) {
            jvm.checkScheduler(jvm.reply(), side.kind() == Side.Kind.GMP);
        }
        double millis = (System.nanoTime() - start) / 1e6;
        lab.discard(jvm);
        return Map.of(Metric.START_UP, millis);
    }

    private static Map<Metric, Double> measure(Child worker, Duration phase) throws IOException, InterruptedException {
        var subject = new Subject(worker.pid());
        long cpu = subject.cpuNanos();
        long start = System.nanoTime();
        String reply = worker.ask(Long.toString(phase.toMillis()), phase);
        double cores = (double) (subject.cpuNanos() - cpu) / (System.nanoTime() - start);

        var readings = new EnumMap<Metric, Double>(Metric.class);
        try (var words = new Scanner(reply).useDelimiter("[ =]")) {
            while (words.hasNext()) {
                readings.put(Metric.valueOf(words.next()), Double.valueOf(words.next()));
            }
        }
        readings.put(Metric.CORES, cores);
        readings.put(Metric.CPU, cores * readings.getOrDefault(Metric.TIME, Double.NaN));
        readings.put(Metric.OS_THREADS, (double) subject.threadCount());
        return readings;
    }
}
