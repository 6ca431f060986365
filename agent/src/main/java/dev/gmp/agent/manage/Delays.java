package dev.gmp.agent.manage;

import dev.gmp.scheduler.Histogram;
import dev.gmp.scheduler.Snapshot;

/** The delays that were sampled in a span of time. */
record Delays(long spanNanos, Histogram queueWait, Histogram timerLateness) {
    /** Since the scheduler started. */
    static Delays of(Snapshot snapshot) {
        return new Delays(snapshot.uptimeNanos(), snapshot.queueWait(), snapshot.timerLateness());
    }

    Delays since(Delays earlier) {
        return new Delays(
                spanNanos - earlier.spanNanos,
                queueWait.since(earlier.queueWait),
                timerLateness.since(earlier.timerLateness));
    }
}
