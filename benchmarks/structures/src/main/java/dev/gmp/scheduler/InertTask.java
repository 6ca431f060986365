package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** A G that is only ever queued. */
final class InertTask extends Task {
    @Override
    protected void run(Machine machine) {}

    @Override
    protected void timedOut(@Nullable Runnable action) {}

    @Override
    public long id() {
        return 0;
    }

    @Override
    public @Nullable Thread thread() {
        return null;
    }
}
