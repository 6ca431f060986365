package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.go;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.uncounted;

import dev.gmp.bench.report.Metric;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CountDownLatch;

/** Workloads whose threads wait. */
final class Resting {
    private static final int WARM_UP_BATCHES = 200;

    private Resting() {}

    static void idle(int threads) throws IOException, InterruptedException {
        park(threads);
        Sockets.listen(socket -> {});
        uncounted(() -> Thread.sleep(100));
    }

    static void parked(int threads) throws InterruptedException {
        // Interpreted frames are far larger than compiled ones, so the JIT's progress would decide the figure.
        for (int i = 0; i < WARM_UP_BATCHES; i++) {
            park(1000).countDown();
            Thread.sleep(2);
        }
        long before = liveBytes();
        park(threads);
        Worker.report(Metric.HEAP, () -> () -> (double) (liveBytes() - before) / threads);
    }

    static void census(int threads) throws IOException, InterruptedException {
        park(threads);
        Sockets.echo(1, 0);
        Hogs.besideSleeper(0);
    }

    /** Returns the latch that they wait for. */
    private static CountDownLatch park(int threads) throws InterruptedException {
        var started = new CountDownLatch(threads);
        var release = new CountDownLatch(1);
        times(
                threads,
                () -> go(() -> {
                    started.countDown();
                    release.await();
                }));
        started.await();
        return release;
    }

    private static long liveBytes() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
