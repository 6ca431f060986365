package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Sysmon's watch over one P: the first two steps of preemption, signal and retake. */
final class Patrol {
    /** A G is asked to yield, and one on probation loses its P, after this part of a slice. */
    private static final int SLICE_PARTS = 10;

    /** An M that gets next to no CPU loses its P after this many slices. */
    private static final int MOST_SLICES = 10;

    /** Sysmon itself was stopped, as for a collection, if asking the kernel takes longer than this. */
    private static final long TRUSTED_PROBE = Clock.MILLISECOND;

    private final Scheduler scheduler;
    private final Processor processor;
    private final long slice;
    private @Nullable Machine machine;
    private long run;
    private long firstSeenAt;
    private long firstCpu;
    private long sampledAt;
    private long sampledCpu;
    private boolean wasAsleep;
    private long lastHogAt;

    /** The run that was asked to yield for its length; the P's M reads it. */
    private volatile long longRun = -1;

    Patrol(Scheduler scheduler, Processor processor) {
        this.scheduler = scheduler;
        this.processor = processor;
        slice = scheduler.settings.sliceNanos();
    }

    boolean askedAbout(Machine holder) {
        return longRun == holder.tenure.run && machine == holder;
    }

    /** Says whether the M is blocked, or was until it lost the P just now: another look should follow soon. */
    boolean visit(long now) {
        Machine holder = processor.machine;
        if (holder == null) {
            machine = null;
            return false;
        }
        processor.clock = now;
        long word = holder.tenure.word;
        if (now - processor.lookedAt > Processor.NEGLECTED
                && scheduler.settings.preempt()
                && !isSameRun(holder, word)) {
            holder.dispatcher.upkeepNext();
        }

        if (!isSameRun(holder, word)) {
            machine = holder;
            run = Tenure.run(word);
            firstSeenAt = now;
            sampledAt = 0;
            wasAsleep = false;
            return false;
        }
        return !Tenure.isDetached(word) && holder.processor == processor && judge(holder, now);
    }

    private boolean isSameRun(Machine holder, long word) {
        return holder == machine && Tenure.run(word) == run;
    }

    /** A waker that has not parked was a wrong bet: another M should take what it woke. Says whether one was woken. */
    boolean shareStuckNext(long now) {
        boolean stuck = processor.queue.peekNext() != null
                && now - processor.lookedAt > Idling.UNWATCHED
                && scheduler.processors.anyIdle();
        if (!stuck) {
            return false;
        }
        processor.sharingNext.reward(now - processor.lookedAt);
        boolean unsought = scheduler.idling.wouldRouse();
        scheduler.idling.wake(null);
        return unsought;
    }

    private boolean judge(Machine holder, long now) {
        Kernel.OsThread thread = holder.tuning.thread;
        long age = now - firstSeenAt;
        long probedAt = Clock.now();
        long cpu = thread.cpuNanos();
        boolean computing = sampledAt != 0 && cpu - sampledCpu > (now - sampledAt) * 3 / 4;
        if (sampledAt == 0) {
            firstCpu = cpu;
        }
        sampledAt = now;
        sampledCpu = cpu;
        boolean asleep =
                !computing && (holder.inBlockingCall || thread.isAsleep()) && Clock.now() - probedAt < TRUSTED_PROBE;
        // One sighting may be of a safepoint, or of a lock that is free again by now.
        boolean blocked = asleep && (wasAsleep || holder.inBlockingCall);
        wasAsleep = asleep;
        if (blocked) {
            return (age >= slice || !scheduler.detachments.rations(holder)) && retake(holder, Tenure.BLOCKED, now);
        }
        if (asleep) {
            return true;
        }
        if (!scheduler.settings.preempt() || age < slice / SLICE_PARTS) {
            return false;
        }
        if (longRun != run) {
            longRun = run;
            holder.yieldRequested = true;
        }
        if (hasHadEnough(holder, age, cpu - firstCpu, now)) {
            retake(holder, Tenure.HOG, now);
        }
        return false;
    }

    private boolean hasHadEnough(Machine holder, long age, long cpu, long now) {
        Quota hogs = scheduler.detachments.hogs;
        // Past the quota, each further hog must show more before it gets a thread.
        long allowed = holder.admitted ? slice : slice + slice * Math.max(0, hogs.count() - hogs.base()) / 8;
        if (age >= allowed) {
            return cpu >= allowed / 4 || age / MOST_SLICES >= allowed;
        }
        Task task = holder.task;
        boolean onProbation = holder.admitted || (task != null && task.hog && !hogs.isFull());
        return onProbation && cpu > 0 && !scheduler.processors.anyIdle() && scheduler.hasWorkFor(processor, now);
    }

    private boolean retake(Machine holder, int state, long now) {
        Task task = holder.task;
        boolean admitted = holder.admitted;
        if (!scheduler.detachments.detach(holder, run | Tenure.RUNNING, state)) {
            return false;
        }
        try {
            noteRetake(holder, task, state, admitted, now);
        } finally {
            scheduler.putIdle(processor);
            scheduler.idling.wakeIfNeeded(null);
        }
        return true;
    }

    private void noteRetake(Machine holder, @Nullable Task task, int state, boolean admitted, long now) {
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.processorRetaken(processor.id, holder, task, state == Tenure.BLOCKED);
        }
        if (state == Tenure.BLOCKED) {
            scheduler.count(null, Counter.RETAKES);
            scheduler.detachments.sweepIfCrowded(holder, processor);
        } else {
            scheduler.count(null, Counter.PREEMPTIONS);
            if (!admitted) {
                if (firstSeenAt - lastHogAt < slice) {
                    scheduler.backlog.requestSweep(holder);
                }
                lastHogAt = now;
            }
        }
        scheduler.sysmon.retook(holder, run | state, task, processor.id, firstSeenAt, now);
    }
}
