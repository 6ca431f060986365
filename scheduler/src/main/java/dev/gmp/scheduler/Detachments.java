package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicInteger;

/** Parts Ms from their Ps while their Gs go on, brings them back, and counts them meanwhile. */
final class Detachments {
    /** A call that blocks this long is worth the two wake-ups of a hand-off. */
    private static final long SLOW_CALL = 20 * Clock.MICROSECOND;

    /** Gs queued behind a blocker before they are suspected of being blockers too. */
    private static final int CROWD = 32;

    final Quota hogs;
    final Quota blocked = new Quota.Blocked();

    /** Whether to hand off before a call that may not block: worth it only if such calls have been slow. */
    final Eagerness slowCalls = new Eagerness(16);

    private final Scheduler scheduler;

    /** Ms without a P, and those about to be. Every P must still be able to have an M. */
    private final AtomicInteger reserved = new AtomicInteger();

    Detachments(Scheduler scheduler, Processors processors) {
        this.scheduler = scheduler;
        hogs = new Quota.Hogs(processors);
    }

    boolean haveRoom() {
        return !hogs.isFull() && !blocked.isFull();
    }

    boolean anyHogs() {
        return hogs.count() > 0;
    }

    boolean any() {
        return reserved.get() > 0;
    }

    /** Whether more Ms block than is wise, and more Gs wait to do so: hand-offs then go at sysmon's pace. */
    boolean rations(Machine machine) {
        return !machine.admitted && blocked.isFull() && scheduler.backlog.hasSuspects();
    }

    /** By the M, whose G is about to block. */
    void handOff(Machine machine) {
        long word = machine.tenure.word;
        Processor processor = machine.processor;
        if (Tenure.state(word) != Tenure.RUNNING || processor == null || rations(machine)) {
            return;
        }
        Stack.reserve();
        if (detach(machine, word, Tenure.BLOCKED)) {
            machine.counters.add(Counter.HAND_OFFS, 1);
            sweepIfCrowded(machine, processor);
            scheduler.sysmon.attend();
            scheduler.release(processor, machine);
            scheduler.idling.wakeIfNeeded(machine);
        }
    }

    /** Moves a running M to {@code state}, after which the caller owns its P. */
    boolean detach(Machine machine, long seen, int state) {
        int spare = scheduler.settings.maxMachines() - scheduler.processors.count();
        if (reserved.incrementAndGet() > spare || !machine.tenure.tryMove(seen, state)) {
            reserved.decrementAndGet();
            return false;
        }
        quota(state).enter();
        return true;
    }

    void sweepIfCrowded(Machine machine, Processor processor) {
        if (!machine.admitted && blocked.isFull() && processor.queued() + scheduler.shared.size() > CROWD) {
            scheduler.backlog.requestSweep(machine);
        }
    }

    /** By sysmon: a blocked M has begun to compute, or the reverse. */
    void reclassify(Machine machine, long seen, int state) {
        Task task = machine.task;
        Processor lost = machine.processor;
        if (machine.tenure.tryMove(seen, state)) {
            quota(state).enter();
            quota(Tenure.state(seen)).leave();
            if (task != null && lost != null) {
                report(machine, Tenure.run(seen) | state, task, lost.id, 0);
            }
        }
    }

    /** By the M, back from a blocking call and still in its G. Says whether it has taken a P. */
    boolean callReturned(Machine machine, long nanos) {
        if (nanos > SLOW_CALL) {
            slowCalls.waitingWasCostly();
        } else {
            slowCalls.waitingWasCheap();
        }
        if (!Tenure.isDetached(machine.tenure.word)) {
            return false;
        }
        if (!machine.tuning.isDemoted() && !machine.blocksInARow() && rejoin(machine)) {
            return true;
        }
        if (!machine.yieldRequested) {
            machine.yieldRequested = true;
        }
        if (machine.detachment.forgotten) {
            Stack.reserve();
            scheduler.sysmon.attend();
        }
        return false;
    }

    private boolean rejoin(Machine machine) {
        Stack.reserve();
        Processor processor = scheduler.processors.takeIdle();
        if (processor == null) {
            return false;
        }
        end(machine);
        scheduler.hold(processor, machine);
        machine.tenure.beginRun();
        if (scheduler.backlog.hasAdmissible()) {
            scheduler.idling.wake(machine);
        }
        return true;
    }

    /** By the M. Returns the state that it leaves. */
    int end(Machine machine) {
        int state = machine.tenure.endDetachment();
        quota(state).leave();
        reserved.decrementAndGet();
        machine.detachment.ended();
        reportEnd(machine);
        return state;
    }

    /** By sysmon, which has seen the M detached in the run of {@code word}. */
    void report(Machine machine, long word, Task task, int processor, long heldNanos) {
        Incidents incidents = scheduler.incidents;
        if (incidents != null) {
            incidents.lostProcessor(task, machine, processor, Tenure.state(word) == Tenure.BLOCKED, heldNanos);
            machine.detachment.reported.set(true);
            if (machine.tenure.word != word) {
                reportEnd(machine);
            }
        }
    }

    private void reportEnd(Machine machine) {
        Incidents incidents = scheduler.incidents;
        if (machine.detachment.reported.getAndSet(false) && incidents != null) {
            incidents.rejoined(machine);
        }
    }

    private Quota quota(int state) {
        return state == Tenure.HOG ? hogs : blocked;
    }
}
