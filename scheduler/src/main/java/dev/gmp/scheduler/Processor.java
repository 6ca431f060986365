package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** A P: the right to run Gs, with their queue and timers. Plain fields are written by its holder, unless they say otherwise. */
final class Processor extends Padded {
    /** A P whose M has not looked around for this long gets help with its queue, and is polled for. */
    static final long NEGLECTED = Clock.MILLISECOND;

    final int id;
    final RunQueue queue;

    /**
     * The children of the latest G to start several. They run ahead of the queue, while their memory is still in the
     * cache, so that a tree of threads unfolds depth first and few are alive at once.
     */
    final RunQueue children;

    final TimerSet timers;
    final BacklogTurns backlogTurns = new BacklogTurns();
    final Histogram queueWait = new Histogram();
    final Histogram timerLateness = new Histogram();

    final NextSharing sharingNext = new NextSharing();

    /** Written by whoever acquires or releases it. */
    volatile @Nullable Machine machine;

    /** When its M last looked at the timers and the shared queues. Others read it without ordering, as a hint. */
    long lookedAt;

    /** The time, at most a sysmon tick old, for stamps that need no better. Sysmon refreshes it without ordering. */
    long clock;

    /** Gs run. Others read it without ordering. */
    long ticks;

    /** The tick of the latest run during or after which the ring spilled into the shared queues. */
    long spilledAt = -1;

    /** Whose turn it was last, among the ring and the two shared queues. Blockers change the M at every run. */
    boolean sharedWentAhead;

    boolean tookFresh;

    long nextLongWaitReport;

    /** The tick of the run that filled {@link #children}. */
    long parentTick;

    // The JVM puts references after longs. These keep what thieves read a cache line away from what each run writes.
    long gap1;
    long gap2;
    long gap3;
    long gap4;
    long gap5;
    long gap6;
    long gap7;

    Processor(int id, int queueCapacity, Stranded unlisted) {
        this.id = id;
        queue = new RunQueue(queueCapacity);
        children = new RunQueue(Math.max(2, queueCapacity / 4));
        timers = new TimerSet(unlisted);
    }

    boolean isNeglected(long now) {
        return machine == null || now - lookedAt >= NEGLECTED;
    }

    int queued() {
        return queue.sizeWithNext() + children.size();
    }

    /** Whether another M should take from its queue. Runnext is left to the P's own M, if it has one. */
    boolean hasSpareWork() {
        return queue.size() > 0 || children.size() > 0 || (queue.peekNext() != null && machine == null);
    }
}
