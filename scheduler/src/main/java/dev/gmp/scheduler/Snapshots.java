package dev.gmp.scheduler;

import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Snapshot.MachineView;
import dev.gmp.scheduler.Snapshot.ProcessorView;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a running scheduler. */
final class Snapshots {
    private final long now = Clock.now();
    private final List<ProcessorView> processors = new ArrayList<>();
    private final List<MachineView> machines = new ArrayList<>();
    private final Histogram queueWait = new Histogram();
    private final Histogram timerLateness = new Histogram();
    private final Counters counters = new Counters();
    private long queuedOnSurplus;
    private long timers;
    private long oldestWait;

    private Snapshots() {}

    static Snapshot take(Scheduler scheduler) {
        return new Snapshots().read(scheduler);
    }

    private Snapshot read(Scheduler scheduler) {
        int procs = scheduler.procs();
        for (Processor processor : scheduler.processors.all()) {
            add(processor, processor.id < procs);
        }
        for (Machine machine : scheduler.machines.all()) {
            add(machine);
        }
        for (Counters outsider : scheduler.outsiders) {
            counters.addAllAtomically(outsider);
            counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, outsider.get(Counter.TASKS_CREATED));
        }
        noteWaiter(scheduler.shared.woken.peek());
        noteWaiter(scheduler.shared.fresh.peek());
        noteWaiter(scheduler.backlog.peekOldest());
        return new Snapshot(
                now - scheduler.startedAt,
                List.copyOf(processors),
                List.copyOf(machines),
                scheduler.shared.size() + scheduler.backlog.size() + queuedOnSurplus,
                Math.max(0, counters.get(Counter.TASKS_CREATED) - counters.get(Counter.TASKS_ENDED)),
                oldestWait,
                scheduler.poller.waiters(),
                timers,
                queueWait,
                timerLateness,
                counters);
    }

    private void add(Processor processor, boolean inUse) {
        int queued = processor.queued();
        int listed = processor.timers.size();
        if (inUse) {
            Machine holder = processor.machine;
            processors.add(new ProcessorView(
                    processor.id, holder == null ? -1 : holder.id(), queued, processor.ticks, listed));
        } else {
            queuedOnSurplus += queued;
        }
        timers += listed;
        queueWait.addAll(processor.queueWait);
        timerLateness.addAll(processor.timerLateness);
        noteWaiter(processor.queue.peekNext());
        noteWaiter(processor.queue.peek());
        noteWaiter(processor.children.peek());
    }

    private void add(Machine machine) {
        counters.addAllAtomically(machine.counters);
        if (!machine.exited) {
            Task task = machine.task;
            machines.add(new MachineView(
                    machine.id(),
                    stateOf(machine),
                    machine.processorId(),
                    task == null ? 0 : task.id(),
                    machine.tuning.demotion,
                    machine.isLocked()));
        }
    }

    private static MachineState stateOf(Machine machine) {
        return switch (Tenure.state(machine.tenure.word)) {
            case Tenure.HOG -> MachineState.HOG;
            case Tenure.BLOCKED -> MachineState.BLOCKED;
            default ->
                machine.searching
                        ? MachineState.SPINNING
                        : machine.processor == null ? MachineState.IDLE : MachineState.RUNNING;
        };
    }

    private void noteWaiter(@Nullable Task task) {
        if (task != null) {
            oldestWait = Math.max(oldestWait, now - task.since);
        }
    }
}
