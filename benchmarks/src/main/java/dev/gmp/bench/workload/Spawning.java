package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.OPERATIONS;
import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.foreverOnPlatformThread;
import static dev.gmp.bench.workload.Load.go;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.work;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/** Workloads that start threads. One operation per thread. */
final class Spawning {
    private Spawning() {}

    static void spawn(int handlers) {
        times(
                handlers,
                () -> forever(1, () -> {
                    var done = new CountDownLatch(10);
                    times(10, () -> Thread.startVirtualThread(done::countDown));
                    done.await();
                    OPERATIONS.add(9);
                }));
    }

    static void submit(int batch) {
        Thread.ofPlatform().start(() -> {
            while (true) {
                try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
                    times(batch, () -> executor.execute(OPERATIONS::increment));
                }
            }
        });
    }

    static void skynet(int leaves) {
        if (!Integer.toString(leaves).matches("10+")) {
            throw new IllegalArgumentException("skynet's size must be a power of ten, not " + leaves);
        }
        forever(1, () -> {
            if (sumOfLeaves(0, leaves) != (long) leaves * (leaves - 1) / 2) {
                throw new AssertionError("wrong sum");
            }
        });
    }

    static void join(int parents) {
        times(
                parents,
                () -> forever(16, () -> Thread.startVirtualThread(() -> {}).join()));
    }

    static void parallel(int microseconds) {
        forever(1, () -> {
            var done = new CountDownLatch(16);
            times(
                    16,
                    () -> go(() -> {
                        work(microseconds);
                        done.countDown();
                    }));
            done.await();
            OPERATIONS.add(15);
        });
    }

    static void switching(int threads) {
        var batch = new Thread[threads];
        foreverOnPlatformThread(1, () -> {
            for (int i = 0; i < threads; i++) {
                batch[i] = Thread.startVirtualThread(() -> times(10, Thread::yield));
            }
            for (Thread thread : batch) {
                thread.join();
            }
            OPERATIONS.add(threads - 1);
        });
    }

    private static long sumOfLeaves(int first, int leaves) throws InterruptedException {
        if (leaves == 1) {
            return first;
        }
        var sum = new AtomicLong();
        var done = new CountDownLatch(10);
        for (int i = 0; i < 10; i++) {
            int childFirst = first + i * (leaves / 10);
            go(() -> {
                sum.addAndGet(sumOfLeaves(childFirst, leaves / 10));
                done.countDown();
            });
        }
        done.await();
        OPERATIONS.add(10);
        return sum.get();
    }
}
