package dev.gmp.scheduler;

import java.util.List;

/**
 * The scheduler at about one moment: it is read while the Ms run, so its parts need not add up exactly.
 *
 * @param uptimeNanos time since the scheduler started
 * @param processors the Ps in use, by id
 * @param machines the live Ms, by id
 * @param globalQueue runnable Gs that are in no P's queue
 * @param liveTasks Gs that have started and not ended
 * @param oldestWaitNanos how long the longest-waiting G at the head of any queue has been runnable
 * @param socketsWaitedOn descriptors on which a thread is parked, once for each direction
 * @param timers pending timers, with cancelled ones that are not yet purged
 * @param queueWait time from runnable to running, of a sample of runs, since the start
 * @param timerLateness time from due to fired, of a sample of timers, since the start
 * @param counters totals since the start
 */
public record Snapshot(
        long uptimeNanos,
        List<ProcessorView> processors,
        List<MachineView> machines,
        long globalQueue,
        long liveTasks,
        long oldestWaitNanos,
        int socketsWaitedOn,
        long timers,
        Histogram queueWait,
        Histogram timerLateness,
        Counters counters) {

    /** One P. {@code machine} is -1 while it is idle; {@code ticks} grows with each G that it runs. */
    public record ProcessorView(int id, int machine, int queued, long ticks, int timers) {}

    /** One M. {@code processor} is -1 when it has none, and {@code task} (a thread id) is 0 when it runs no G. */
    public record MachineView(int id, MachineState state, int processor, long task, int nice, boolean locked) {}

    /** What an M is doing. */
    public enum MachineState {
        /** Has a P. */
        RUNNING,
        /** Looks for work. */
        SPINNING,
        /** Parked, or asleep in the poller. */
        IDLE,
        /** Its G blocks it, and its P has gone to another M. */
        BLOCKED,
        /** Its G computes, and its P has gone to another M. */
        HOG
    }

    /** Runnable Gs, in all queues. */
    public long queued() {
        return globalQueue
                + processors.stream().mapToLong(ProcessorView::queued).sum();
    }

    public int machinesIn(MachineState state) {
        return (int)
                machines.stream().filter(machine -> machine.state() == state).count();
    }

    public int idleProcessors() {
        return (int)
                processors.stream().filter(processor -> processor.machine() < 0).count();
    }
}
