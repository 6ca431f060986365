package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;

/**
 * The scheduler as JDK 25's {@code VirtualThreadSchedulerMXBean} and {@code jcmd Thread.vthread_scheduler} expect to see
 * it. The pool that it extends never starts a thread.
 */
final class PoolView extends ForkJoinPool {
    private final Scheduler scheduler;
    private final Executor executor;

    PoolView(Scheduler scheduler, Executor executor) {
        super(1);
        this.scheduler = scheduler;
        this.executor = executor;
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    @Override
    public int getParallelism() {
        return scheduler.procs();
    }

    @Override
    public int setParallelism(int size) {
        int before = scheduler.procs();
        scheduler.setProcs(size);
        return before;
    }

    @Override
    public int getPoolSize() {
        return scheduler.snapshot().machines().size();
    }

    @Override
    public int getActiveThreadCount() {
        return mounted(scheduler.snapshot());
    }

    @Override
    public long getQueuedTaskCount() {
        return scheduler.snapshot().queued();
    }

    @Override
    public int getQueuedSubmissionCount() {
        return 0;
    }

    @Override
    public String toString() {
        Snapshot now = scheduler.snapshot();
        return "gmp scheduler [parallelism = " + now.processors().size() + ", size = "
                + now.machines().size()
                + ", mounted = " + mounted(now) + ", blocked = " + now.machinesIn(MachineState.BLOCKED) + ", hogs = "
                + now.machinesIn(MachineState.HOG) + ", queued = " + now.queued() + ", timers = " + now.timers() + "]";
    }

    private static int mounted(Snapshot snapshot) {
        return (int) snapshot.machines().stream()
                .filter(machine -> machine.task() != 0)
                .count();
    }
}
