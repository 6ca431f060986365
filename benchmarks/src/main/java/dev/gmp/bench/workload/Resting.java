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
    private Resting() {}

    static void idle(int threads) throws IOException, InterruptedException {
        park(threads);
        Sockets.listen(socket -> {});
        uncounted(() -> Thread.sleep(100));
    }

    static void parked(int threads) throws InterruptedException {
        park(1); // what the first virtual thread sets up is no cost of each thread
        long before = liveBytes();
        park(threads);
        Worker.report(Metric.HEAP, () -> () -> (double) (liveBytes() - before) / threads);
    }

    private static void park(int threads) throws InterruptedException {
        var started = new CountDownLatch(threads);
        var never = new CountDownLatch(1);
        times(
                threads,
                () -> go(() -> {
                    started.countDown();
                    never.await();
                }));
        started.await();
    }

    private static long liveBytes() {
        var memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed();
    }
}
