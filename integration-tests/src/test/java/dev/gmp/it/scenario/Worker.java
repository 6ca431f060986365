package dev.gmp.it.scenario;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** A thread whose failure reaches whoever joins it, or else fails the scenario. */
public final class Worker {
    private static final Queue<Throwable> UNOBSERVED = new ConcurrentLinkedQueue<>();

    private final Thread thread;
    private volatile Throwable failure;

    private Worker(Thread.Builder builder, Job job) {
        thread = builder.unstarted(() -> {
            try {
                job.run();
            } catch (Throwable t) {
                failure = t;
                UNOBSERVED.add(t);
            }
        });
    }

    public static Worker on(Thread.Builder builder, Job job) {
        Worker worker = new Worker(builder, job);
        worker.thread.start();
        return worker;
    }

    public static Worker virtual(Job job) {
        return on(Thread.ofVirtual(), job);
    }

    public static Worker platform(Job job) {
        return on(Thread.ofPlatform().daemon(), job);
    }

    /** Starts a virtual thread and returns once it waits for something. */
    public static Worker blockedIn(Job job) throws InterruptedException {
        return virtual(job).awaitBlocked();
    }

    public static List<Worker> many(int count, Job.Numbered job) {
        return IntStream.range(0, count)
                .mapToObj(index -> virtual(() -> job.run(index)))
                .toList();
    }

    public static void joinAll(List<Worker> workers) throws Exception {
        for (Worker worker : workers) {
            worker.join();
        }
    }

    public Thread thread() {
        return thread;
    }

    public Worker awaitBlocked() throws InterruptedException {
        Threads.await(() -> thread.getState() != Thread.State.RUNNABLE);
        if (!thread.isAlive()) {
            throw new AssertionError("ended instead of blocking", failure);
        }
        return this;
    }

    public Worker interrupt() {
        thread.interrupt();
        return this;
    }

    public void join() throws Exception {
        if (outcome() != null) {
            throw rethrow(failure);
        }
    }

    /** Joins the thread, which must have failed in this way. */
    public void joinFailing(Class<? extends Throwable> expected) throws InterruptedException {
        assertInstanceOf(expected, outcome());
    }

    private Throwable outcome() throws InterruptedException {
        thread.join();
        if (failure != null) {
            UNOBSERVED.remove(failure);
        }
        return failure;
    }

    /** Throws an error; returns an exception for the caller to throw. */
    static Exception rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return (Exception) failure;
    }

    public static List<Throwable> takeUnobservedFailures() {
        List<Throwable> failures = new ArrayList<>();
        for (Throwable failure = UNOBSERVED.poll(); failure != null; failure = UNOBSERVED.poll()) {
            failures.add(failure);
        }
        return failures;
    }
}
