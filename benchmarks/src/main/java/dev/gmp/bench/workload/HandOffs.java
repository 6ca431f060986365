package dev.gmp.bench.workload;

import static dev.gmp.bench.workload.Load.forever;
import static dev.gmp.bench.workload.Load.foreverOnPlatformThread;
import static dev.gmp.bench.workload.Load.times;
import static dev.gmp.bench.workload.Load.uncounted;
import static dev.gmp.bench.workload.Load.work;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Workloads in which one thread wakes another. */
final class HandOffs {
    private static final int STAGES = 4;

    private HandOffs() {}

    static void pair(boolean timed) {
        BlockingQueue<Integer> there = new ArrayBlockingQueue<>(1);
        BlockingQueue<Integer> back = new ArrayBlockingQueue<>(1);
        forever(64, () -> {
            there.put(1);
            receive(back, timed);
        });
        uncounted(() -> back.put(receive(there, timed)));
    }

    static void ring(int size) {
        Semaphore[] turns = new Semaphore[size];
        Arrays.setAll(turns, i -> new Semaphore(i == 0 ? 1 : 0));
        for (int i = 0; i < size; i++) {
            Semaphore mine = turns[i];
            Semaphore next = turns[(i + 1) % size];
            // A batch for each thread would make a large ring count in steps too coarse for a short phase.
            forever(size > 1000 ? 1 : 16, () -> {
                mine.acquire();
                next.release();
            });
        }
    }

    static void pipeline(int microseconds, int capacity) {
        List<ArrayBlockingQueue<Integer>> queues = Stream.generate(() -> new ArrayBlockingQueue<Integer>(capacity))
                .limit(STAGES - 1)
                .toList();
        uncounted(() -> {
            work(microseconds);
            queues.getFirst().put(1);
        });
        for (int stage = 1; stage < queues.size(); stage++) {
            BlockingQueue<Integer> in = queues.get(stage - 1);
            BlockingQueue<Integer> out = queues.get(stage);
            uncounted(() -> {
                Integer item = in.take();
                work(microseconds);
                out.put(item);
            });
        }
        forever(1, () -> {
            queues.getLast().take();
            work(microseconds);
        });
    }

    static void wakeThenWork(int microseconds) {
        var start = new Semaphore(0);
        var done = new Semaphore(0);
        forever(1, () -> {
            start.release();
            work(microseconds);
            done.acquire();
        });
        uncounted(() -> {
            start.acquire();
            work(microseconds);
            done.release();
        });
    }

    static void fromPlatformThread(int threads) {
        var start = new Semaphore(0);
        var done = new Semaphore(0);
        times(
                threads,
                () -> uncounted(() -> {
                    start.acquire();
                    done.release();
                }));
        foreverOnPlatformThread(1, () -> {
            times(threads, start::release);
            done.acquire(threads);
        });
    }

    static void feed(int consumers) {
        var queue = new LinkedBlockingQueue<Integer>(256);
        foreverOnPlatformThread(64, () -> queue.put(1));
        times(
                consumers,
                () -> uncounted(() -> {
                    queue.take();
                    work(1);
                }));
    }

    static void toPlatformThreads(int callers) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        times(callers, () -> forever(1, () -> pool.submit(() -> work(1)).get()));
    }

    private static @Nullable Integer receive(BlockingQueue<Integer> queue, boolean timed) throws InterruptedException {
        return timed ? queue.poll(30, TimeUnit.SECONDS) : queue.take();
    }
}
