package dev.gmp.bench.workload;

import dev.gmp.bench.report.Metric;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/** How often gmp does what Ps share, for each time that it runs a virtual thread. */
final class SchedulerCounts {
    private static final String RUNS = "RunsTotal";

    private SchedulerCounts() {}

    static void report() {
        perRun(Metric.GLOBAL_QUEUE, "GlobalQueueOperationsTotal");
        perRun(Metric.STEAL_ATTEMPTS, "StealAttemptsTotal");
        perRun(Metric.MACHINE_WAKE_UPS, "WakeUpsTotal");
    }

    private static void perRun(Metric metric, String attribute) {
        Worker.report(metric, () -> {
            long count = read(attribute);
            long runs = read(RUNS);
            return () -> 1000.0 * (read(attribute) - count) / (read(RUNS) - runs);
        });
    }

    private static long read(String attribute) {
        try {
            var scheduler = new ObjectName("dev.gmp:type=Scheduler");
            return (Long) ManagementFactory.getPlatformMBeanServer().getAttribute(scheduler, attribute);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}
