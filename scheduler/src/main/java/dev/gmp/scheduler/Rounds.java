package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Sysmon's rounds of the Ms that have no P: reports them, and notices when one starts or stops computing. */
final class Rounds {
    /** Shorter blocks are routine, as for loading a class, and not worth a report. */
    private static final long STUCK = 2 * Clock.MILLISECOND;

    /** An M that has been blocked for long is looked at this rarely. */
    private static final long RAREST = 250 * Clock.MILLISECOND;

    /** Samples fall due on these beats, so that one round takes many. */
    private static final long BEAT = 4 * Clock.MILLISECOND;

    private final Scheduler scheduler;

    Rounds(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Starts the record of a detachment. A hog is reported at once. */
    void open(Machine machine, long word, @Nullable Task task, int processor, long since, long now) {
        Detachment detachment = machine.detachment;
        detachment.run = Tenure.run(word);
        detachment.forgotten = false;
        detachment.firstSeenAt = since;
        detachment.sampledAt = now;
        detachment.sampledCpu = machine.tuning.thread.cpuNanos();
        detachment.noted = Tenure.state(word) == Tenure.HOG;
        if (detachment.noted && task != null) {
            scheduler.detachments.report(machine, word, task, processor, now - since);
        }
    }

    /** Returns when the next round is needed. */
    long round(long now) {
        long next = Clock.NEVER;
        for (Machine machine : scheduler.machines.all()) {
            long word = machine.tenure.word;
            if (Tenure.isDetached(word)) {
                next = Math.min(next, visit(machine, word, now));
            }
        }
        return next;
    }

    private long visit(Machine machine, long word, long now) {
        Detachment detachment = machine.detachment;
        Task task = machine.task;
        Processor lost = machine.processor;
        int processor = lost == null ? -1 : lost.id;
        if (detachment.run != Tenure.run(word)) {
            open(machine, word, task, processor, now, now);
        }
        long age = now - detachment.firstSeenAt;
        if (!detachment.noted) {
            if (age < STUCK) {
                return detachment.firstSeenAt + STUCK;
            }
            detachment.noted = true;
            if (task != null) {
                scheduler.detachments.report(machine, word, task, processor, age);
            }
        }
        boolean hog = Tenure.state(word) == Tenure.HOG;
        boolean forget = !hog && machine.inBlockingCall && now - machine.blockingSince > RAREST;
        if (detachment.forgotten != forget) {
            detachment.forgotten = forget;
        }
        if (forget && machine.inBlockingCall) {
            return now + Sysmon.LONGEST_SLEEP;
        }
        long slice = scheduler.settings.sliceNanos();
        long period = Math.max(STUCK, Math.min(RAREST, Math.max(slice, age / 4)));
        if (now - detachment.sampledAt >= period) {
            sample(machine, word, now);
        }
        return Math.ceilDiv(detachment.sampledAt + period, BEAT) * BEAT;
    }

    private void sample(Machine machine, long word, long now) {
        Detachment detachment = machine.detachment;
        Kernel.OsThread thread = machine.tuning.thread;
        long cpu = thread.cpuNanos();
        long used = cpu - detachment.sampledCpu;
        long elapsed = now - detachment.sampledAt;
        detachment.sampledAt = now;
        detachment.sampledCpu = cpu;
        if (Tenure.state(word) == Tenure.HOG) {
            // A demoted hog gets little CPU too, so the clock alone cannot tell.
            if (used < elapsed / 1000 && thread.isAsleep()) {
                scheduler.detachments.reclassify(machine, word, Tenure.BLOCKED);
            }
        } else if (scheduler.settings.preempt() && used > elapsed / 200 && !machine.inBlockingCall) {
            boolean busy = used > elapsed / 2 || (detachment.wasRunnable && !thread.isAsleep());
            detachment.wasRunnable = !busy && !thread.isAsleep();
            if (busy) {
                machine.yieldRequested = true;
                scheduler.detachments.reclassify(machine, word, Tenure.HOG);
            }
        } else {
            detachment.wasRunnable = false;
        }
    }
}
