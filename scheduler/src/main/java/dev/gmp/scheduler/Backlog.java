package dev.gmp.scheduler;

import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runnable Gs that are likely to hold a P for long. They get at most half of a P's time while other Gs wait, so those
 * pass them.
 *
 * <p><i>Suspects</i> were queued behind a run of hogs or blockers. They start only while the {@link Quota}s have room,
 * which keeps ten thousand such Gs from becoming ten thousand threads, and from both ends, so that an innocent G behind
 * a burst need not wait for all of it. <i>Yielders</i> ran for long, but gave way by themselves.
 */
final class Backlog {
    /** Which queued Gs become suspects. */
    private enum Sweep {
        NEW_ONLY,
        ALL
    }

    private final Deque<Task> suspects = new ConcurrentLinkedDeque<>();
    private final Queue<Task> yielders = new ConcurrentLinkedQueue<>();
    private final AtomicLong size = new AtomicLong();
    private final AtomicReference<@Nullable Sweep> sweepWanted = new AtomicReference<>();
    private final Scheduler scheduler;

    Backlog(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Suspicion falls on the Gs that are like the culprit: only on new ones if it was new. */
    void requestSweep(Machine culprit) {
        sweepWanted.set(culprit.firstRun ? Sweep.NEW_ONLY : Sweep.ALL);
    }

    /** By the M of {@code own}: takes in what was queued behind a run of hogs or blockers. */
    void sweepIfAsked(Processor own, @Nullable Task[] batch) {
        Sweep scope = sweepWanted.get() == null ? null : sweepWanted.getAndSet(null);
        if (scope == null) {
            return;
        }
        for (Processor other : scheduler.processors.all()) {
            if (other == own || other.isNeglected(own.clock)) {
                sweep(other.children, batch, scope);
                sweep(other.queue, batch, scope);
            }
        }
        sweep(scheduler.shared.fresh, batch, scope);
        if (scope == Sweep.ALL) {
            sweep(scheduler.shared.woken, batch, scope);
        }
    }

    private void sweep(RunQueue ring, @Nullable Task[] batch, Sweep scope) {
        for (int count = ring.takeHalf(batch, batch.length); count > 0; count = ring.takeHalf(batch, batch.length)) {
            sort(batch, count, scope);
        }
    }

    private void sweep(GlobalQueue queue, @Nullable Task[] batch, Sweep scope) {
        int count = 1;
        for (long left = queue.size(); left > 0 && count > 0; left -= count) {
            count = queue.take(batch, batch.length);
            sort(batch, count, scope);
        }
    }

    @SuppressWarnings("NullAway") // the first count slots are filled
    private void sort(@Nullable Task[] batch, int count, Sweep scope) {
        for (int i = 0; i < count; i++) {
            Task task = batch[i];
            if (scope == Sweep.ALL || !task.started || task.hog) {
                addSuspect(task);
            } else {
                scheduler.shared.add(task);
            }
        }
    }

    void addSuspect(Task task) {
        add(suspects, task);
    }

    void addYielder(Task task) {
        add(yielders, task);
    }

    private void add(Queue<Task> queue, Task task) {
        try {
            queue.add(task);
            size.incrementAndGet();
        } catch (OutOfMemoryError e) {
            scheduler.stranded.add(task);
        }
    }

    /** Stays with one source for a millisecond, in which a P gets through many innocent Gs but only one hog. */
    @Nullable
    Task poll(long now, Machine machine) {
        if (!hasAdmissible()) {
            return null;
        }
        int turn = (int) (((now >>> 20) * 0x9E3779B97F4A7C15L) >>> 62);
        Task task = turn < 2 ? yielders.poll() : null;
        if (task == null && scheduler.detachments.haveRoom()) {
            task = turn % 2 == 0 ? suspects.pollLast() : suspects.pollFirst();
            if (task != null) {
                machine.admitted = true;
                scheduler.detachments.hogs.suspectAdmitted();
                scheduler.detachments.blocked.suspectAdmitted();
            }
        }
        if (task == null) {
            task = yielders.poll();
        }
        if (task != null) {
            size.decrementAndGet();
        }
        return task;
    }

    boolean hasAdmissible() {
        return !yielders.isEmpty() || (hasSuspects() && scheduler.detachments.haveRoom());
    }

    boolean hasSuspects() {
        return !suspects.isEmpty();
    }

    boolean isEmpty() {
        return yielders.isEmpty() && suspects.isEmpty();
    }

    long size() {
        return Math.max(0, size.get());
    }

    @Nullable
    Task peekOldest() {
        Task suspect = suspects.peekFirst();
        return suspect != null ? suspect : yielders.peek();
    }
}
