package dev.gmp.jfr;

import dev.gmp.scheduler.Counter;
import dev.gmp.scheduler.Histogram;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Snapshot.ProcessorView;

/** The scheduler between two snapshots, as an event. */
record Statistics(Snapshot before, Snapshot now) {
    void commit() {
        StatisticsEvent event = new StatisticsEvent();
        event.interval = now.uptimeNanos() - before.uptimeNanos();
        describePresent(event);
        describeWork(event);
        describeWaits(event);
        event.commit();
    }

    private void describePresent(StatisticsEvent event) {
        event.procs = now.processors().size();
        event.idleProcs = now.idleProcessors();
        event.runningCarriers = now.machinesIn(MachineState.RUNNING);
        event.spinningCarriers = now.machinesIn(MachineState.SPINNING);
        event.idleCarriers = now.machinesIn(MachineState.IDLE);
        event.blockedCarriers = now.machinesIn(MachineState.BLOCKED);
        event.hogCarriers = now.machinesIn(MachineState.HOG);
        event.liveThreads = now.liveTasks();
        event.queued = now.queued();
        event.globalQueue = now.globalQueue();
        event.deepestQueue =
                now.processors().stream().mapToInt(ProcessorView::queued).max().orElse(0);
        event.oldestWait = now.oldestWaitNanos();
        event.socketsWaitedOn = now.socketsWaitedOn();
        event.timers = now.timers();
    }

    private void describeWork(StatisticsEvent event) {
        event.created = growth(Counter.TASKS_CREATED);
        event.ended = growth(Counter.TASKS_ENDED);
        event.runs = growth(Counter.RUNS);
        event.steals = growth(Counter.STEALS);
        event.handOffs = growth(Counter.HAND_OFFS);
        event.retakes = growth(Counter.RETAKES);
        event.preemptions = growth(Counter.PREEMPTIONS);
    }

    private void describeWaits(StatisticsEvent event) {
        Histogram lateness = now.timerLateness().since(before.timerLateness());
        event.timerLatenessP50 = lateness.percentileNanos(50);
        event.timerLatenessP99 = lateness.percentileNanos(99);

        Histogram waits = now.queueWait().since(before.queueWait());
        event.waitP50 = waits.percentileNanos(50);
        event.waitP99 = waits.percentileNanos(99);
        event.waitMax = waits.percentileNanos(100);
        event.waitsTo10us = waits.countUpTo(10_000);
        event.waitsTo100us = inDecadeUpTo(100_000, waits);
        event.waitsTo1ms = inDecadeUpTo(1_000_000, waits);
        event.waitsTo10ms = inDecadeUpTo(10_000_000, waits);
        event.waitsTo100ms = inDecadeUpTo(100_000_000, waits);
        event.waitsTo1s = inDecadeUpTo(1_000_000_000, waits);
        event.waitsOver1s = waits.count() - waits.countUpTo(1_000_000_000);
    }

    private static long inDecadeUpTo(long nanos, Histogram histogram) {
        return histogram.countUpTo(nanos) - histogram.countUpTo(nanos / 10);
    }

    /** A snapshot that is read while an M retires can miss that M's counts. */
    private long growth(Counter counter) {
        return Math.max(0, now.counters().get(counter) - before.counters().get(counter));
    }
}
