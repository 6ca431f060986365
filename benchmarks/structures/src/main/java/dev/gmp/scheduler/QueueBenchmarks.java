package dev.gmp.scheduler;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** The cost of one G's way into a queue and out again. */
@State(Scope.Thread)
public class QueueBenchmarks {
    private static final int BATCH = 128;

    private final Task task = new InertTask();
    private final RunQueue local = new RunQueue(2 * BATCH);
    private final @Nullable Task[] batch = new Task[BATCH];

    /** The queue that all of a benchmark's threads use. */
    @State(Scope.Benchmark)
    public static class Shared {
        final GlobalQueue queue = new GlobalQueue(1024);
    }

    public QueueBenchmarks() {
        Arrays.fill(batch, task);
    }

    @Benchmark
    public @Nullable Task runnext() {
        local.offerNext(task);
        return local.pollNext();
    }

    @Benchmark
    public @Nullable Task ring() {
        local.offer(task);
        return local.poll();
    }

    /** Refills the ring and takes half of it, as a thief does. */
    @Benchmark
    @OperationsPerInvocation(BATCH)
    public int steal() {
        for (int room = local.room(); room > 0; room--) {
            local.offer(task);
        }
        return local.takeHalf(batch, BATCH);
    }

    @Benchmark
    public int global(Shared shared) {
        shared.queue.add(task);
        return shared.queue.take(batch, 1);
    }

    @Benchmark
    @OperationsPerInvocation(BATCH)
    public int batch(Shared shared) {
        shared.queue.addAll(batch, 0, BATCH);
        return shared.queue.take(batch, BATCH);
    }

    @Benchmark
    @Threads(2)
    public int contended(Shared shared) {
        return global(shared);
    }
}
