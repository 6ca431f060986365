package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.OPERATIONS;
import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.uncounted;
import static dev.gmp.bench.workload.Load.work;

import dev.gmp.bench.report.Metric;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Workloads that compute and never block. One operation per 100 µs of work. */
final class Hogs {
    private static final int SLICE_MICROS = 100;
    private static final int SLICES_PER_TASK = 200;
    private static final long SLEEP_NANOS = 1_000_000;

    private Hogs() {}

    static void compute(int hogs) {
        times(hogs, () -> forever(1, () -> work(SLICE_MICROS)));
    }

    static void besideSleeper(int hogs) {
        var lateness = new Recorder(3);
        var due = new AtomicLong(System.nanoTime());
        uncounted(() -> {
            due.set(System.nanoTime() + SLEEP_NANOS);
            Thread.sleep(1);
            // A sleep that is N ms late also kept N later sleeps from starting: those count too.
            lateness.recordValueWithExpectedInterval(nanosPast(due), SLEEP_NANOS);
        });
        Worker.report(Metric.LATENESS, () -> {
            lateness.reset();
            return () -> {
                Histogram phase = lateness.getIntervalHistogram();
                if (phase.getTotalCount() == 0) {
                    return Double.POSITIVE_INFINITY;
                }
                phase.recordValueWithExpectedInterval(nanosPast(due), SLEEP_NANOS); // the sleep still under way
                return phase.getValueAtPercentile(99) / 1e6;
            };
        });
        compute(hogs);
    }

    /** Each task starts its successor, so that the backlog keeps its size for as long as it is measured. */
    static void backlog(int tasks) {
        times(tasks, () -> Thread.startVirtualThread(Hogs::task));
    }

    private static void task() {
        for (int i = 0; i < SLICES_PER_TASK; i++) {
            work(SLICE_MICROS);
            OPERATIONS.increment();
        }
        Thread.startVirtualThread(Hogs::task);
    }

    private static long nanosPast(AtomicLong due) {
        long dueNanos = due.get();
        return Math.max(0, System.nanoTime() - dueNanos);
    }
}
