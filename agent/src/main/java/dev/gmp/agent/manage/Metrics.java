package dev.gmp.agent.manage;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;

/** Reads the scheduler for JMX and the library, which share one recent window. */
final class Metrics {
    private final Scheduler scheduler;
    private final RecentWindow window = new RecentWindow();

    Metrics(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    Reading read() {
        Snapshot now = scheduler.snapshot();
        return new Reading(scheduler, now, window.advanceTo(Delays.of(now)));
    }
}
