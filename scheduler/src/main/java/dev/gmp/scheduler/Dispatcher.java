package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Chooses an M's next G, and places the Gs that it wakes. */
final class Dispatcher extends Padded {
    /** Go's interval: odd, and prime, so that no pattern of Gs keeps in step with it. */
    private static final int MOST_RUNS_PER_UPKEEP = 61;

    /** Upkeep costs well under a microsecond, and bounds how late timers and sockets are seen. */
    private static final long UPKEEP_PERIOD = 100 * Clock.MICROSECOND;

    /** A ring that holds more work than this is emptied into the shared queues, where woken Gs can pass it. */
    private static final long LONGEST_RING = 20 * Clock.MILLISECOND;

    private final Machine machine;
    private final Scheduler scheduler;
    private final Sources sources;
    private final Search search;
    private final Dice dice;
    private final @Nullable Chaos chaos;

    /** Runs between two upkeeps, fitted to how long the Gs run. */
    private int pace = MOST_RUNS_PER_UPKEEP;

    /** Sysmon zeroes it without ordering. */
    private int untilUpkeep;

    private int untilSample;
    private long upkeepAt;
    private long ticksAtUpkeep;
    private long ticksAtAcquiring;

    Dispatcher(Machine machine) {
        this.machine = machine;
        scheduler = machine.scheduler;
        dice = new Dice(scheduler.settings.chaosSeed().orElse(0) * 31 + machine.id());
        chaos = scheduler.settings.chaosSeed().isPresent() ? new Chaos(dice) : null;
        sources = new Sources(machine);
        search = new Search(machine, sources, dice);
    }

    /** The M has a P again, whose upkeep may be overdue. */
    void acquired(Processor processor, long now) {
        upkeepAt = now;
        ticksAtUpkeep = processor.ticks;
        ticksAtAcquiring = processor.ticks;
        processor.lookedAt = now;
        processor.clock = now;
        if (processor.queued() > 0 || processor.backlogTurns.isUnderWay()) {
            untilUpkeep = 0;
        }
    }

    /** Null when there is nothing to run, or the P is gone. */
    @Nullable
    Task next() {
        Processor processor = machine.processor;
        if (processor == null) {
            return null;
        }
        machine.admitted = false;
        Task task = null;
        if (--untilUpkeep < 0 || machine.yieldRequested) {
            if (scheduler.processors.isSurplus(processor) || machine.mustRetire()) {
                return null;
            }
            task = upkeep(processor);
            if (machine.processor == null) {
                return null;
            }
        }
        if (task == null) {
            if (chaos != null) {
                chaos.beforeRun(processor, search);
            }
            task = takeLocal(processor);
        }
        if (task == null && (task = search.find(processor, pace)) == null) {
            return null;
        }
        if (machine.searching) {
            scheduler.idling.foundWork(machine);
        }
        if (machine.unsupervised && (processor.ticks != ticksAtAcquiring || processor.queued() > 0)) {
            callSysmon(processor);
        }
        processor.ticks++;
        if (task.sampled || processor.clock - task.since > Incidents.LONG_WAIT_NANOS) {
            measureWait(task, processor);
        }
        return task;
    }

    private void callSysmon(Processor processor) {
        Stack.reserve();
        processor.clock = Clock.now();
        scheduler.sysmon.arm(processor.clock);
        machine.unsupervised = false;
    }

    private @Nullable Task takeLocal(Processor processor) {
        Task task = processor.queue.pollNext();
        if (task == null) {
            task = processor.children.poll();
            return task != null ? task : processor.queue.poll();
        }
        if (task.sampled && processor.sharingNext.timed(measureWait(task, processor), processor.clock)) {
            untilSample = 0;
        }
        return task;
    }

    /** Gives everything that the local queue would starve its turn. Returns a G to run ahead of the queue, if any. */
    private @Nullable Task upkeep(Processor processor) {
        if (machine.yieldRequested) {
            machine.yieldRequested = false;
        }
        long now = sources.look(processor);
        long runs = processor.ticks - ticksAtUpkeep;
        long nanosPerRun = runs == 0 ? 0 : (now - upkeepAt) / runs;
        if (runs > 0) {
            pace = Math.clamp(UPKEEP_PERIOD / (nanosPerRun + 1), 1, MOST_RUNS_PER_UPKEEP);
        }
        upkeepAt = now;
        ticksAtUpkeep = processor.ticks;
        untilUpkeep = pace - 1;

        RunQueue queue = processor.queue;
        sources.sweepIfAsked(processor);
        if (queue.size() > 2 * pace && queue.size() * nanosPerRun > LONGEST_RING) {
            sources.spill(processor, queue.size() - pace);
        }
        boolean held = sources.fireTimers(processor, processor, now, Math.max(MOST_RUNS_PER_UPKEEP, queue.room() / 2))
                && sources.helpNeighbour(processor, now)
                && sources.pollIfDue(processor, now);
        if (!held) {
            return null;
        }
        // A ring that spills, or that is filled faster than it is run, would send the same Gs to the back, unrun.
        boolean singleRuns = pace == 1 || runs == 0;
        boolean spilling = singleRuns || processor.spilledAt >= processor.ticks - runs;
        if (!spilling) {
            sources.takeShared(processor, (pace + 3) / 4);
        }
        if (queue.size() > 0 || processor.children.size() > 0) {
            sources.requeueChildren(processor);
            Task favourite = queue.pollNext();
            if (favourite != null) {
                sources.enqueue(processor, favourite);
            }
            if (queue.size() > 1) {
                scheduler.idling.wake(machine);
            }
        }
        Task ahead = sources.takeStranded(processor, now);
        if (ahead == null
                && machine.processor != null
                && (ahead = processor.backlogTurns.take(machine, now, false)) != null) {
            untilUpkeep = 0;
        }
        if (ahead == null && spilling && machine.processor != null) {
            // With one run to each upkeep, the ring has every other turn.
            ahead = singleRuns && processor.sharedWentAhead ? null : sources.takeOneShared(processor);
            processor.sharedWentAhead = ahead != null;
        }
        return ahead;
    }

    /** The next choice of a G starts with upkeep. */
    void upkeepNext() {
        untilUpkeep = 0;
    }

    /** Queues a G that this M has started or woken. Returns whether another M should be woken for it. */
    boolean place(Task task, Processor processor) {
        stamp(task, processor);
        if (chaos != null && chaos.scatters()) {
            sources.share(task);
            return true;
        }
        if (machine.waking != Tracer.Wake.THREAD) {
            sources.enqueue(processor, task);
            return false;
        }
        if (processor.queue.offerNext(task)) {
            return processor.queue.size() > 0 || wakesForNext(processor.sharingNext);
        }
        if (task.started || chaos != null || !placeChild(task, processor)) {
            sources.enqueue(processor, task);
        }
        return true;
    }

    private boolean wakesForNext(NextSharing sharing) {
        boolean wakes = sharing.mayWake() && scheduler.idling.wouldRouse();
        if (wakes) {
            sharing.waking();
        }
        return wakes;
    }

    private boolean placeChild(Task task, Processor processor) {
        if (processor.parentTick != processor.ticks) {
            sources.requeueChildren(processor);
            processor.parentTick = processor.ticks;
        }
        return processor.children.offer(task);
    }

    void afterPlacing() {
        if (chaos != null) {
            chaos.afterWake();
        }
    }

    /** Queues the G that has just yielded. One that ran for long takes turns with the backlog. */
    void requeue(Task task) {
        Processor processor = machine.processor;
        if (processor == null) {
            task.since = Clock.now();
            if (task.hog) {
                scheduler.backlog.addSuspect(task);
            } else {
                sources.share(task);
            }
            return;
        }
        stamp(task, processor);
        if (machine.yieldRequested && scheduler.sysmon.askedAbout(processor, machine)) {
            scheduler.backlog.addYielder(task);
        } else if (processor.spilledAt == processor.ticks) {
            sources.shareBehindNew(task);
        } else {
            sources.enqueue(processor, task);
        }
    }

    private void stamp(Task task, Processor processor) {
        if (machine.unsupervised) {
            callSysmon(processor);
        }
        boolean sampled = --untilSample < 0;
        task.sampled = sampled;
        if (sampled) {
            untilSample = dice.roll(2 * Scheduler.RUNS_PER_SAMPLE - 1);
            task.since = Clock.now();
        } else {
            task.since = processor.clock;
        }
    }

    private long measureWait(Task task, Processor processor) {
        long now = Clock.now();
        long waited = now - task.since;
        if (task.sampled) {
            task.sampled = false;
            processor.queueWait.record(waited);
        }
        Incidents incidents = scheduler.incidents;
        if (waited > Incidents.LONG_WAIT_NANOS && incidents != null && now >= processor.nextLongWaitReport) {
            processor.nextLongWaitReport = now + Clock.MILLISECOND;
            incidents.waitedLong(task, machine, waited);
        }
        return waited;
    }

    Search search() {
        return search;
    }

    void close() {
        sources.close();
    }
}
