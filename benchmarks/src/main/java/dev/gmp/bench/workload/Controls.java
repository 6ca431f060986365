package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.go;
import static dev.gmp.bench.workload.Load.times;

import dev.gmp.Gmp;
import dev.gmp.OsThreadLock;
import dev.gmp.bench.report.Metric;
import java.util.concurrent.Semaphore;
import org.HdrHistogram.Recorder;

/** Workloads on {@link Gmp}, which need the agent. */
final class Controls {
    private Controls() {}

    @SuppressWarnings("try") // the lock is held, not used
    static void lockedPair() {
        var there = new Semaphore(0);
        var back = new Semaphore(0);
        forever(1, () -> {
            there.release();
            back.acquire();
        });
        go(() -> {
            try (OsThreadLock lock = Gmp.lockOsThread()) {
                while (true) {
                    there.acquire();
                    back.release();
                }
            }
        });
    }

    static void resizeUnderLoad(int pairs) {
        times(pairs, () -> HandOffs.pair(false));
        int procs = Gmp.procs();
        var calls = new Recorder(3);
        Load.onPlatformThread(() -> {
            while (true) {
                Thread.sleep(1);
                int next = Gmp.procs() == procs ? 2 * procs : procs;
                long start = System.nanoTime();
                Gmp.setProcs(next);
                calls.recordValue(System.nanoTime() - start);
            }
        });
        Worker.report(Metric.RESIZE, () -> {
            calls.reset();
            return () -> calls.getIntervalHistogram().getValueAtPercentile(50) / 1e3;
        });
    }
}
