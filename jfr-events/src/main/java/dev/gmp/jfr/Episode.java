package dev.gmp.jfr;

import dev.gmp.jfr.SummaryEvents.Loss;
import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The time from a G losing its P until it unmounts or gets one back. JFR writes an event only when it ends, so a long
 * episode is written in parts. Sysmon creates it and the M ends it; neither takes its monitor.
 */
final class Episode {
    private static final AtomicReferenceFieldUpdater<Episode, @Nullable Loss> OPEN =
            AtomicReferenceFieldUpdater.newUpdater(Episode.class, Loss.class, "open");

    /** JFR flushes once a second, so a killed JVM leaves little out. */
    private static final long SHORTEST_PART_NANOS = 1_000_000_000;

    private final Task task;
    private final @Nullable Thread thread;
    private final int machine;
    private final int processor;
    private final boolean blocked;
    private final long heldNanos;
    private final long beganAt = System.nanoTime();

    /** The part in progress, or null once the episode has ended. */
    private volatile @Nullable Loss open;

    /** Set once, after {@link #endedAt}, by whoever emptied {@link #open}. */
    private volatile @Nullable Loss last;

    private long endedAt;

    // Guarded by this.
    private @Nullable String stack;
    private long writtenUpTo = beganAt;
    private boolean continued;
    private boolean written;

    Episode(Task task, Machine machine, int processor, boolean blocked, long heldNanos) {
        this.task = task;
        this.thread = task.thread();
        this.machine = machine.id();
        this.processor = processor;
        this.blocked = blocked;
        this.heldNanos = heldNanos;
        this.open = beginPart();
    }

    void end() {
        Loss part = OPEN.getAndSet(this, null);
        if (part != null) {
            part.end();
            endedAt = System.nanoTime();
            last = part;
        }
    }

    /**
     * Takes the first stack, and writes the last part if there is one, or else the open part if it is due or {@code
     * now}. Returns whether all is written.
     */
    synchronized boolean write(boolean now) {
        if (stack == null) {
            takeStack();
        }
        Loss part = open;
        long time = System.nanoTime();
        // Parts grow with the episode, so that thousands of stuck threads do not fill the recording.
        boolean due = time - writtenUpTo >= Math.max(SHORTEST_PART_NANOS, (writtenUpTo - beganAt) / 4);
        if (part != null && (now || due) && OPEN.compareAndSet(this, part, beginPart())) {
            commit(part, time);
            if (due) {
                takeStack();
            }
        }
        part = last;
        if (part != null && !written) {
            written = true;
            part.finished = true;
            commit(part, endedAt);
        }
        return written;
    }

    synchronized boolean isWritten() {
        return written;
    }

    /** A stack counts only if the episode outlasted the taking of it. */
    private void takeStack() {
        if (thread != null && open != null) {
            String taken = StackText.of(thread);
            if (open != null) {
                stack = taken;
            }
        }
    }

    private void commit(Loss part, long time) {
        part.g = task.id();
        part.p = processor;
        part.m = machine;
        part.thread = thread;
        part.held = heldNanos;
        part.total = heldNanos + time - beganAt;
        part.continued = continued;
        part.stack = stack == null ? "" : stack;
        part.commit();
        continued = true;
        writtenUpTo = time;
    }

    private Loss beginPart() {
        Loss part = blocked ? new SummaryEvents.Stuck() : new SummaryEvents.Hog();
        part.begin();
        return part;
    }
}
