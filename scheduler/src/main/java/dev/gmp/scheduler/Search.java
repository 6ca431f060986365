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

    /** A second such loss within this time shows that other threads want the CPU. */
    private static final long SOON_AGAIN = 5 * Clock.MILLISECOND;

    /** Keeps the time lost to other threads that way near 3%. */
    private static final int CONTENDED_FACTOR = 32;

    /** So that one long pause, as for a collection, does not end spinning for seconds. */
    private static final long LONGEST_CONTENDED = 200 * Clock.MILLISECOND;

    /** A sleep this short would have been better spent spinning. */
    private static final long SHORT_REST = 2 * SPIN;

    /** Spins in a row that may find nothing before the M stops spinning. */
    private static final int SPIN_PATIENCE = 4;

    /** Ps that an M without the search token tries, so that many idle Ms do not all read every P. */
    private static final int CASUAL_VICTIMS = 4;

    private final Machine machine;
    private final Scheduler scheduler;
    private final Sources sources;
    private final NextThief nextThief;
    private final Dice dice;
    private int spinCredit;

    /** Until then other threads want this CPU, so spins stay tight and short. */
    private long contendedUntil;

    Search(Machine machine, Sources sources, Dice dice) {
        this.machine = machine;
        this.sources = sources;
        this.dice = dice;
        scheduler = machine.scheduler;
        nextThief = new NextThief(sources);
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
        nextThief.rested();
        if (nanos < SHORT_REST) {
            spinCredit = Math.max(spinCredit, 1);
        }
    }

    private @Nullable Task spin(Processor processor, int pace) {
        if (spinCredit == 0) {
            return null;
        }
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.machineSpins(machine);
        }
        long began = processor.clock;
        long length = began < contendedUntil ? TIGHT_SPIN : SPIN;
        // The holder of the token may be just about to give it up.
        while (processor.clock - began < (scheduler.idling.trySearch(machine) ? length : TIGHT_SPIN)) {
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
            // One loss may be a collection, or any other pause of the whole process.
            boolean again = before - contendedUntil < SOON_AGAIN;
            contendedUntil = again ? now + Math.min(CONTENDED_FACTOR * (now - before), LONGEST_CONTENDED) : now;
        }
    }

    private @Nullable Task lookOnce(Processor processor, int pace) {
        RunQueue queue = processor.queue;
        long now = sources.look(processor);
        nextThief.ranDry(now);
        sources.sweepIfAsked(processor);
        if (!sources.fireTimers(processor, processor, now, pace)) {
            return null;
        }
        sources.takeShared(processor, pace);
        if (queue.size() == 0
                && scheduler.poller.inUse()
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
            if (victim != thief && nextThief.steal(thief, victim)) {
                // The waker will not wake this M for each of the Gs that follow.
                spinCredit = SPIN_PATIENCE;
            }
        }
        return true;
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
