package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Shares one P's time between the {@link Backlog} and the other Gs. It belongs to whoever holds the P. */
final class BacklogTurns {
    /** When the backlog's latest G began, until the P is seen again after it; else 0. */
    private long began;

    /** The backlog gets no more time than other Gs do: its next turn while they wait. */
    private long next;

    boolean isUnderWay() {
        return began != 0;
    }

    /** A G from the backlog, if it may have a turn. {@code dry}: nothing else wants this P. */
    @Nullable
    Task take(Machine machine, long now, boolean dry) {
        Scheduler scheduler = machine.scheduler;
        if (began != 0) {
            // The G may have lost the P, which may have been idle ever since.
            next = now + Math.min(now - began, scheduler.settings.sliceNanos());
            began = 0;
        }
        if (!dry && now < next) {
            return null;
        }
        Task task = scheduler.backlog.poll(now, machine);
        if (task != null) {
            began = now;
        }
        return task;
    }
}
