package dev.gmp.it.scenario;

import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Threads that each repeat a step until they are stopped. */
public final class Background {
    private final AtomicLongArray steps;
    private final List<Worker> workers;
    private volatile boolean stopped;

    private Background(Thread.Builder builder, int count, Job.Numbered step) {
        steps = new AtomicLongArray(count);
        workers = IntStream.range(0, count)
                .mapToObj(index -> Worker.on(builder, () -> {
                    while (!stopped) {
                        step.run(index);
                        steps.lazySet(index, steps.get(index) + 1);
                    }
                }))
                .toList();
    }

    public static Background virtual(int count, Job.Numbered step) {
        return new Background(Thread.ofVirtual(), count, step);
    }

    public static Background platform(Job step) {
        return new Background(Thread.ofPlatform().daemon(), 1, index -> step.run());
    }

    /** Virtual threads that compute and never unmount. */
    public static Background hogs(int count) {
        return virtual(count, index -> Threads.spin(100_000));
    }

    /** Waits until every thread has finished a step that it had not finished before this call. */
    public Background awaitProgress() throws InterruptedException {
        long[] before = IntStream.range(0, steps.length()).mapToLong(steps::get).toArray();
        for (int i = 0; i < before.length; i++) {
            int index = i;
            Threads.await(() -> steps.get(index) > before[index]);
        }
        return this;
    }

    public long steps() {
        return IntStream.range(0, steps.length()).mapToLong(steps::get).sum();
    }

    /** Runs a job beside the threads, then stops them. */
    public void during(Job job) throws Exception {
        try {
            job.run();
        } finally {
            stopped = true;
        }
        stop();
    }

    public void stop() throws Exception {
        stopped = true;
        Worker.joinAll(workers);
    }
}
