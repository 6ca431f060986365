package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import dev.gmp.scheduler.Tracer;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Any other {@code Runnable}: a library's own scheduler may pass its work on to the default one. */
final class PlainTask extends Task {
    private final AtomicReference<@Nullable Runnable> work;

    PlainTask(Runnable work) {
        this.work = new AtomicReference<>(work);
    }

    @Override
    protected void run(Machine machine) {
        Runnable once = work.getAndSet(null);
        if (once != null) {
            machine.taskStarting(this);
            try {
                once.run();
            } finally {
                machine.taskStopped(this, Tracer.Stop.END);
            }
        }
    }

    @Override
    protected void timedOut(@Nullable Runnable action) {
        throw new IllegalStateException("It has no timer");
    }

    @Override
    public long id() {
        return 0;
    }

    @Override
    public @Nullable Thread thread() {
        return null;
    }
}
