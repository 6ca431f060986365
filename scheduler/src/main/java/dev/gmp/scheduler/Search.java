package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** What an M does when its local queue is empty: timers, the shared queues, the network, the other Ps; then a spin. */
final class Search extends Padded {
    /** About what it costs to sleep and be woken. */
    private static final long SPIN = 30 * Clock.MICROSECOND;

    /** After this, each turn of a spin offers the CPU to other threads, unless a hog would take it for long. */
    private static final long TIGHT_SPIN = 3 * Clock.MICROSECOND;

    /** Between looks, so that a spinner does not keep pulling the cache lines that busy Ms write. */
    private static final long PAUSE = 200;

    /** An offer of the CPU that takes this long was taken up by a thread with real work. */
    private static final long LOST_CPU = 500 * Clock.MICROSECOND;

    /** Keeps the time lost to other threads that way near 3%. */
    private static final int CONTENDED_FACTOR = 32;

    /** So that one long pause, as for a collection, does not end spinning for seconds. */
    private static final long LONGEST_CONTENDED = 200 * Clock.MILLISECOND;

    /** A sleep this short would have been better spent spinning. */
    private static final long SHORT_REST = 2 * SPIN;

    /** Spins in a row that may find nothing before the M stops spinning. */
    private static final int SPIN_PATIENCE = 4;

    /** The time that a waker has to park before the G in its runnext may be stolen. */
    private static final long NEXT_GRACE = 3 * Clock.MICROSECOND;

    /** Ps that an M without the search token tries, so that many idle Ms do not all read every P. */
    private static final int CASUAL_VICTIMS = 4;

    private final Machine machine;
    private final Scheduler scheduler;
    private final Sources sources;
    private final Dice dice;
    private int spinCredit;

    /** Until then other threads want this CPU, so spins stay tight and short. */
    private long contendedUntil;

    Search(Machine machine, Sources sources, Dice dice) {
        this.machine = machine;
        this.sources = sources;
        this.dice = dice;
        scheduler = machine.scheduler;
    }

    /** Null when there is nothing to run, or the P is gone. */
    @Nullable
    Task find(Processor processor, int pace) {
        Task task = lookOnce(processor, pace);
        if (task == null && machine.processor != null) {
            task = spin(processor, pace);
        }
        if (task != null && !machine.searching) {
            scheduler.idling.leavesSearch(machine, processor);
        }
        return task;
    }

    void rested(long nanos, long now) {
        sources.rested(now);
        if (nanos < SHORT_REST) {
            spinCredit = Math.max(spinCredit, 1);
        }
    }

    private @Nullable Task spin(Processor processor, int pace) {
        if (spinCredit == 0 || !scheduler.idling.trySearch(machine)) {
            return null;
        }
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineSpins(machine);
        }
        long began = processor.clock;
        long length = began < contendedUntil ? TIGHT_SPIN : SPIN;
        while (processor.clock - began < length) {
            if (processor.clock - began < TIGHT_SPIN || scheduler.detachments.anyHogs()) {
                Clock.spinFor(PAUSE);
            } else {
                offerCpu(processor.clock);
            }
            Task task = lookOnce(processor, pace);
            if (task != null || machine.processor == null) {
                spinCredit = SPIN_PATIENCE;
                return task;
            }
        }
        spinCredit--;
        return null;
    }

    /** A thread that takes the offer may keep the CPU for milliseconds, and no wake-up can win it back. */
    private void offerCpu(long before) {
        Thread.yield();
        long now = Clock.now();
        if (now - before > LOST_CPU) {
            contendedUntil = now + Math.min(CONTENDED_FACTOR * (now - before), LONGEST_CONTENDED);
        }
    }

    private @Nullable Task lookOnce(Processor processor, int pace) {
        RunQueue queue = processor.queue;
        long now = sources.look(processor);
        sources.sweepIfAsked(processor);
        if (!sources.fireTimers(processor, processor, now, pace)) {
            return null;
        }
        sources.takeShared(processor, pace);
        if (queue.size() == 0
                && !(machine.searching && scheduler.idling.leavesEventsToOthers(now, processor))
                && !sources.poll(now)) {
            return null;
        }
        Task task = queue.poll();
        if (task == null) {
            task = sources.takeStranded(processor, now);
        }
        if (task == null && machine.processor != null && visitOthers(processor, now, pace)) {
            task = queue.poll();
        }
        if (task == null
                && machine.processor != null
                && (task = processor.backlogTurns.take(machine, now, true)) != null) {
            machine.dispatcher.upkeepNext();
        }
        return task;
    }

    /** Says whether the P is still held. */
    private boolean visitOthers(Processor thief, long now, int pace) {
        Processor[] all = scheduler.processors.all();
        int victims = machine.searching ? all.length : Math.min(all.length, CASUAL_VICTIMS);
        int start = dice.roll(all.length);
        for (int i = 0; i < victims && thief.queue.size() == 0; i++) {
            Processor victim = all[(start + i) % all.length];
            if (victim != thief && !sources.stealHalf(thief, victim) && !sources.fireTimers(thief, victim, now, pace)) {
                return false;
            }
        }
        for (int i = 0; i < victims && thief.queue.size() == 0; i++) {
            Processor victim = all[(start + i) % all.length];
            if (victim != thief) {
                stealNext(thief, victim);
            }
        }
        return true;
    }

    private void stealNext(Processor thief, Processor victim) {
        Task task = victim.queue.peekNext();
        if (task == null) {
            return;
        }
        Machine waker = victim.machine;
        if (waker != null && !victim.sharingNext.isEager()) {
            long run = Tenure.run(waker.tenure.word);
            Clock.spinFor(NEXT_GRACE);
            if (Tenure.run(waker.tenure.word) != run) {
                return;
            }
            victim.sharingNext.wakerWentOn(thief.clock);
        }
        if (sources.stealNext(thief, victim, task) && victim.sharingNext.isEager()) {
            // More will follow, and the waker will not pay to wake this M for each.
            spinCredit = SPIN_PATIENCE;
        }
    }

    /** For chaos: steals from a random P although this one has work. */
    void stealAnyway(Processor thief) {
        Processor[] all = scheduler.processors.all();
        Processor victim = all[dice.roll(all.length)];
        if (victim != thief) {
            sources.stealHalf(thief, victim);
        }
    }
}
