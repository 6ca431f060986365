package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** A P: the right to run Gs, with their queue and timers. Plain fields belong to whoever holds it. */
final class Processor extends Padded {
    final int id;
    final RunQueue queue;
    /**
     * The children of the latest G to start several. They run ahead of the queue, while their memory is still in the
     * cache, so that a tree of threads unfolds depth first and few are alive at once.
     */
    final RunQueue children;

    final TimerSet timers;
    final Histogram queueWait = new Histogram();
    final Histogram timerLateness = new Histogram();

    /** Whether to wake another M for the G in runnext: worth it only if wakers here go on computing. */
    final Eagerness sharingNext = new Eagerness(512);

    /** Written by whoever acquires or releases it. */
    volatile @Nullable Machine machine;

    /** When its M last looked at the timers and the shared queues. Others read it without ordering, as a hint. */
    long lookedAt;

    /** The time, at most a sysmon tick old, for stamps that need no better. Sysmon refreshes it without ordering. */
    long clock;

    /** Gs run. Others read it without ordering. */
    long ticks;

    /** When the backlog's latest G began, until the P is seen again after it; else 0. */
    long backlogTurnBegan;

    /** The backlog gets no more time than other Gs do: its next turn while they wait. */
    long nextBacklogTurn;

    long nextLongWaitReport;

    /** The tick of the run that filled {@link #children}. */
    long parentTick;

    Processor(int id, int queueCapacity, Stranded unlisted) {
        this.id = id;
        queue = new RunQueue(queueCapacity);
        children = new RunQueue(Math.max(2, queueCapacity / 4));
        timers = new TimerSet(unlisted);
    }

    int queued() {
        return queue.sizeWithNext() + children.size();
    }

    /** Whether another M should take from its queue. Runnext is left to the P's own M, if it has one. */
    boolean hasSpareWork() {
        return queue.size() > 0 || children.size() > 0 || (queue.peekNext() != null && machine == null);
    }
}
