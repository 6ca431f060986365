package dev.gmp.scheduler;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A plain G. Each run takes one step, which may end by yielding or by going to sleep; otherwise the G ends. */
class Job extends Task {
    private static final AtomicLong IDS = new AtomicLong();

    private final long id = IDS.incrementAndGet();
    private final Consumer<Job> step;
    private final AtomicInteger runs = new AtomicInteger();
    private Tracer.Stop stop;
    private long sleepNanos;
    private volatile Machine machine;
    private volatile boolean ended;

    Job() {
        this(job -> {});
    }

    Job(Consumer<Job> step) {
        this.step = step;
    }

    static List<Job> many(int count, Consumer<Job> step) {
        return Stream.generate(() -> new Job(step)).limit(count).toList();
    }

    /** The runs that have begun. */
    int runs() {
        return runs.get();
    }

    boolean hasEnded() {
        return ended;
    }

    /** The M of its latest run. */
    Machine machine() {
        return machine;
    }

    void spawn(Job child) {
        machine.scheduler().submit(child, machine, null);
    }

    void thenYield() {
        stop = Tracer.Stop.YIELD;
    }

    void thenSleep(long nanos) {
        stop = Tracer.Stop.SLEEP;
        sleepNanos = nanos;
    }

    /** Blocks its M, and tells the scheduler so. */
    void blockWithNotice(Runnable call) {
        machine.beginBlocking(true);
        call.run();
        machine.endBlocking();
    }

    @Override
    protected void run(Machine on) {
        machine = on;
        runs.incrementAndGet();
        stop = Tracer.Stop.END;
        on.taskStarting(this);
        step.accept(this);
        on.taskStopped(this, stop);
        switch (stop) {
            case YIELD -> on.scheduler().submit(this, on, Tracer.Wake.THREAD);
            case SLEEP -> on.setTimer(this, System.nanoTime(), sleepNanos, null);
            default -> ended = true;
        }
    }

    @Override
    protected void timedOut(Runnable action) {
        if (action != null) {
            action.run();
        } else {
            Machine on = (Machine) Thread.currentThread();
            on.scheduler().submit(this, on, Tracer.Wake.TIMER);
        }
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public Thread thread() {
        return null;
    }
}
