package dev.gmp.bench;

import dev.gmp.bench.Benchmark.Turn;
import dev.gmp.bench.report.Metric;
import dev.gmp.services.driver.CpuHogs;
import dev.gmp.services.driver.Framework;
import dev.gmp.services.driver.Postgres;
import dev.gmp.services.driver.Service;
import dev.gmp.services.driver.Traffic;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Measurements of a sample service. */
final class ServiceTurns {
    static final int CONNECTIONS = 64;

    private static final int CONNECTIONS_BESIDE_HOGS = 8;
    private static final int CONNECTIONS_AT_A_RATE = 8;

    /** Fewer would give no 99th percentile. */
    private static final int FEWEST_ARRIVALS = 100;

    private static final Duration SETTLE = Duration.ofMillis(300);
    private static final Duration WARM_UP_STEP = Duration.ofMillis(400);

    /** The share of a core below which the JIT counts as quiet. */
    private static final double QUIET_COMPILER = 0.05;

    private ServiceTurns() {}

    static List<String> paths(Framework framework) {
        return framework.paths().stream()
                .filter(path -> !path.equals("/db") || Postgres.isInstalled())
                .toList();
    }

    /** Loads every path in turn, as the measurements will, until the JIT is quiet. */
    static void warmUp(Service service, Framework framework, Duration limit) throws IOException, InterruptedException {
        var subject = new Subject(service.child().pid());
        long deadline = System.nanoTime() + limit.toNanos();
        double compiling;
        do {
            long compiler = subject.compilerNanos();
            long start = System.nanoTime();
            for (String path : paths(framework)) {
                Wrk.run(service, path, CONNECTIONS, WARM_UP_STEP);
            }
            // A light load leaves the compiler a core of its own.
            Wrk.run(service, "/plain", 1, WARM_UP_STEP);
            compiling = (double) (subject.compilerNanos() - compiler) / (System.nanoTime() - start);
        } while (compiling > QUIET_COMPILER && System.nanoTime() - deadline < 0);
        if (compiling > QUIET_COMPILER) {
            System.err.printf("%s's warm-up ended with the JIT at %.0f%% of a core%n", framework, compiling * 100);
        }
    }

    static Turn closedLoop(Framework framework, String path, int connections) {
        return (lab, side) -> {
            Service service = lab.service(side, framework);
            long cpu = cpuNanos(service);
            Wrk wrk = Wrk.run(service, path, connections, lab.settings.phase);
            return Map.of(
                    Metric.THROUGHPUT, wrk.perSecond(),
                    Metric.P99, wrk.p99Millis(),
                    Metric.CPU_PER_REQUEST, (cpuNanos(service) - cpu) / 1e3 / wrk.requests());
        };
    }

    static Turn atRate(Framework framework, int perSecond) {
        return (lab, side) -> {
            Service service = lab.service(side, framework);
            Duration shortest = Duration.ofSeconds(FEWEST_ARRIVALS).dividedBy(perSecond);
            try (var traffic = Traffic.atRate(service, "/plain", CONNECTIONS_AT_A_RATE, perSecond)) {
                Thread.sleep(100); // for the connections to be made
                long cpu = cpuNanos(service);
                Traffic.Phase phase = traffic.measure(Collections.max(List.of(lab.settings.phase, shortest)));
                return Map.of(
                        Metric.CPU_PER_REQUEST, (cpuNanos(service) - cpu) / 1e3 / phase.replies(),
                        Metric.P50, phase.millisAt(50),
                        Metric.P99, phase.millisAt(99));
            }
        };
    }

    static Turn besideHogs(int count) {
        return (lab, side) -> {
            Service service = lab.service(side, Framework.HELIDON);
            Duration phase = lab.settings.phase;
            Wrk alone = Wrk.run(service, "/plain", CONNECTIONS_BESIDE_HOGS, phase.dividedBy(2));
            try (var hogs = new CpuHogs(service, count)) {
                Thread.sleep(SETTLE);
                hogs.mark();
                Thread.sleep(SETTLE);
                double hogsAlone = hogs.perSecond();
                hogs.mark();
                Wrk beside = Wrk.run(service, "/plain", CONNECTIONS_BESIDE_HOGS, phase);
                return Map.of(
                        Metric.THROUGHPUT, beside.perSecond(),
                        Metric.SHARE_KEPT, 100 * beside.perSecond() / alone.perSecond(),
                        Metric.HOG_SHARE_KEPT, 100 * hogs.perSecond() / hogsAlone);
            }
        };
    }

    static Map<Metric, Double> idle(Lab lab, Side side) throws IOException, InterruptedException {
        Service service = lab.service(side, Framework.HELIDON);
        Thread.sleep(SETTLE);
        return WorkloadTurns.whileIdle(service.child(), lab.settings.phase);
    }

    /** With the JIT's threads left out: what they still compile is no cost of a request, and swamps a light load's. */
    private static long cpuNanos(Service service) throws IOException {
        var subject = new Subject(service.child().pid());
        return subject.cpuNanos() - subject.compilerNanos();
    }
}
