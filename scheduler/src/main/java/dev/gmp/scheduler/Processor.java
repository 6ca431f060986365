package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** A P: the right to run Gs, with their queue and timers. Plain fields belong to whoever holds it. */
final class Processor extends Padded {
    final int id;
    final RunQueue queue;
    final TimerSet timers;
    final Histogram queueWait = new Histogram();
    final Histogram timerLateness = new Histogram();

    /** Whether to wake another M for the G in runnext: worth it only if wakers here go on computing. */
    final Eagerness sharingNext = new Eagerness(256);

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

    Processor(int id, int queueCapacity, Stranded unlisted) {
        this.id = id;
        queue = new RunQueue(queueCapacity);
        timers = new TimerSet(unlisted);
    }

    /** Whether another M should take from its queue. Runnext is left to the P's own M, if it has one. */
    boolean hasSpareWork() {
        return queue.size() > 0 || (queue.peekNext() != null && machine == null);
    }
}
