package dev.gmp.agent.manage;

import dev.gmp.agent.runtime.Installation;
import dev.gmp.cli.wire.Census.Member;
import dev.gmp.cli.wire.Vitals;
import dev.gmp.cli.wire.Vitals.Culprit;
import dev.gmp.cli.wire.Vitals.Delay;
import dev.gmp.cli.wire.Vitals.Proc;
import dev.gmp.cli.wire.Vitals.Tally;
import dev.gmp.scheduler.Counter;
import dev.gmp.scheduler.Histogram;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.ProcessorView;
import java.util.Comparator;
import java.util.List;

/** Makes the screens of {@code top}, each from the difference between two snapshots. */
final class VitalsTaker {
    /** Each costs a stack, for which a running thread has to stop. */
    private static final int MOST_CULPRITS = 6;

    private final Scheduler scheduler;
    private Snapshot before;

    VitalsTaker(Installation installation) {
        scheduler = installation.scheduler();
        before = scheduler.snapshot();
    }

    Vitals next() {
        Snapshot now = scheduler.snapshot();
        Delays delays = Delays.of(now).since(Delays.of(before));
        Vitals vitals = new Vitals(
                now.uptimeNanos(),
                delays.spanNanos(),
                now.liveTasks(),
                now.queued(),
                now.globalQueue(),
                now.oldestWaitNanos(),
                now.socketsWaitedOn(),
                now.timers(),
                delay(delays.queueWait()),
                delay(delays.timerLateness()),
                Reading.byState(now).entrySet().stream()
                        .map(state -> new Tally(state.getKey(), state.getValue()))
                        .toList(),
                List.of(
                        events("started", Counter.TASKS_CREATED, now),
                        events("runs", Counter.RUNS, now),
                        events("steals", Counter.STEALS, now),
                        events("hand-offs", Counter.HAND_OFFS, now),
                        events("retakes", Counter.RETAKES, now),
                        events("preemptions", Counter.PREEMPTIONS, now)),
                now.processors().stream().map(this::proc).toList(),
                culprits(now));
        before = now;
        return vitals;
    }

    private Tally events(String name, Counter counter, Snapshot now) {
        return new Tally(
                name,
                Math.max(0, now.counters().get(counter) - before.counters().get(counter)));
    }

    private Proc proc(ProcessorView now) {
        boolean existed = now.id() < before.processors().size();
        long runs = existed ? now.ticks() - before.processors().get(now.id()).ticks() : 0;
        return new Proc(now.id(), now.machine(), now.queued(), now.timers(), runs);
    }

    /** Hogs first, then whoever has held an M longest. */
    private List<Culprit> culprits(Snapshot now) {
        record Suspect(Mounted mounted, long forNanos) {}
        long clock = System.nanoTime();
        return Mounted.find(before, now).stream()
                .filter(mounted -> mounted.hog() || mounted.blocksItsCarrier())
                .map(mounted ->
                        new Suspect(mounted, Math.max(0, clock - mounted.task().sinceNanos())))
                .sorted(Comparator.comparing(
                                (Suspect suspect) -> suspect.mounted().hog())
                        .thenComparingLong(Suspect::forNanos)
                        .reversed())
                .limit(MOST_CULPRITS)
                .map(suspect -> culprit(suspect.mounted(), suspect.forNanos()))
                .filter(culprit -> !culprit.stack().isEmpty())
                .toList();
    }

    private static Culprit culprit(Mounted mounted, long forNanos) {
        Thread thread = mounted.thread();
        return new Culprit(
                mounted.machine().id(),
                mounted.machine().nice(),
                Mounted.activity(thread, mounted),
                Member.of(thread),
                forNanos,
                List.of(thread.getStackTrace()));
    }

    private static Delay delay(Histogram delays) {
        return new Delay(
                delays.count(),
                delays.percentileNanos(50),
                delays.percentileNanos(90),
                delays.percentileNanos(99),
                delays.percentileNanos(100));
    }
}
