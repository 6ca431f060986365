package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Scheduler;
import java.util.Objects;
import java.util.concurrent.Executor;

/** The scheduler, as a virtual thread knows it. */
final class Submitter implements Executor {
    final Scheduler scheduler;

    Submitter(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public void execute(Runnable runnable) {
        if (runnable instanceof VirtualTask task) {
            scheduler.submit(task, Jdk.currentCarrier(), task.wakeCause());
        } else {
            scheduler.submit(new PlainTask(Objects.requireNonNull(runnable)), Jdk.currentCarrier(), null);
        }
    }
}
