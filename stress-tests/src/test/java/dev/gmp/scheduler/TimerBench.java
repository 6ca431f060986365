package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicInteger;

/** One G's timer on two Ps' sets, with explicit times. */
final class TimerBench {
    static final long EARLY = 10;
    static final long LATE = 20;

    final Token task = new Token(0);
    final AtomicInteger earlyFirings = new AtomicInteger();
    final AtomicInteger lateFirings = new AtomicInteger();
    private final Runnable early = earlyFirings::incrementAndGet;
    private final Runnable late = lateFirings::incrementAndGet;
    private final Processors processors;
    private final Timers timers;

    TimerBench() {
        processors = new Processors(4, new Stranded());
        processors.resize(2);
        timers = new Timers(processors);
    }

    void set(long deadline, int processor) {
        timers.set(task, deadline, deadline == EARLY ? early : late, 1, processor);
    }

    /** Takes what is due on one P, and fires it. */
    void expire(long now, int processor) {
        Task[] due = new Task[4];
        int count = processors.all()[processor].timers.takeDue(now, due, due.length);
        for (int i = 0; i < count; i++) {
            Timers.fire(due[i], now);
        }
    }

    /** Lets the time pass, and tells how often each timer fired, and whether the late one did so before its time. */
    String finish() {
        expire(EARLY, 0);
        expire(EARLY, 1);
        String premature = lateFirings.get() > 0 ? ", before its time" : "";
        expire(LATE, 0);
        expire(LATE, 1);
        return "early " + earlyFirings + ", late " + lateFirings + premature;
    }
}
