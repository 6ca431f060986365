package dev.gmp.scheduler;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The thread that watches the Ms. It ticks while a P is held, and is dormant otherwise.
 *
 * <p>Waking it for each short burst of work would double the wake-ups of a quiet service. So an M that takes a P only
 * sets its alarm, and the last to go idle puts the alarm off again. Whoever puts the alarm off then looks whether that
 * was right, and sets it again if not.
 *
 * <p>Even that is a fifth of the cost of a short request. An M that runs one G while another P is idle and another M
 * watches can delay nobody, so it sets the alarm only once it has more to do, or another M takes the last P or leaves
 * the watch.
 */
final class Sysmon extends Thread {
    /** The pause between ticks when sysmon has just had to act. */
    private static final long TICK = 400 * Clock.MICROSECOND;

    /**
     * A tick takes a CPU from an M for 10 to 20 microseconds in a virtual machine, so the pause grows, as this part of
     * the time since sysmon last acted.
     */
    private static final int CALM_PARTS = 32;

    /** While a P is idle, this bounds how long a G waits for it when no M was woken. */
    private static final long LONGEST_TICK_BESIDE_IDLE = Clock.MILLISECOND;

    /** A third of the default slice. */
    private static final long LONGEST_TICK = 3 * Clock.MILLISECOND;

    /** One unannounced blocking call is often followed by more. */
    private static final long QUICK_TICK = 50 * Clock.MICROSECOND;

    /** How long ticks stay quick after the last such call. */
    private static final long QUICK_SPELL = 2 * Clock.MILLISECOND;

    /** In case a stack overflow kept a waker from calling. */
    static final long LONGEST_SLEEP = 5 * Clock.SECOND;

    /** A round of the Ms costs some nanoseconds for each; this keeps it near 1% of a CPU. */
    private static final long ROUND_PERIOD_PER_MACHINE = 2 * Clock.MICROSECOND;

    private final Scheduler scheduler;
    private final Alarm alarm;
    private final Rounds rounds;
    private final Backstop backstop;
    private volatile Patrol[] patrols = new Patrol[0];
    private volatile boolean ticking;

    /** Whether an M has set the alarm since it was last put off. */
    private volatile boolean armed;

    /** Set by whoever has left something that a dormant sysmon would not see. */
    private volatile boolean wanted;

    private volatile long dormantUntil;

    /** The time of the last tick, or of arming, for stamps that need no better. */
    private volatile long tickedAt;

    private long quickUntil;
    private long calmSince;
    private long roundAt;
    private long roundNeededAt = Clock.NEVER;

    Sysmon(Scheduler scheduler, Alarm alarm) {
        super(scheduler.machines.group, null, "gmp-sysmon", 0, false);
        this.scheduler = scheduler;
        this.alarm = alarm;
        rounds = new Rounds(scheduler);
        backstop = new Backstop(scheduler);
        setDaemon(true);
    }

    /** By an M whose P is counted as held: makes sure of ticks for as long as it is. */
    void arm(long now) {
        if (!ticking && !armed) {
            tickedAt = now;
            armed = true;
            alarm.set(LONGEST_TICK_BESIDE_IDLE);
        }
    }

    void lastProcessorReleased() {
        if (!ticking && armed) {
            putOff();
        }
    }

    /** Makes sure of a tick and a round of the Ms soon. */
    void attend() {
        if (!wanted) {
            wanted = true;
        }
        if (!ticking) {
            ticking = true;
            alarm.set(TICK);
        }
    }

    long roughNow() {
        return (ticking || armed) && !wanted ? tickedAt : Clock.now();
    }

    /** Whether the M's run, just ended, was asked to yield for its length. */
    boolean askedAbout(Processor processor, Machine machine) {
        Patrol[] all = patrols;
        return processor.id < all.length && all[processor.id].askedAbout(machine);
    }

    void retook(Machine machine, long word, @Nullable Task task, int processor, long since, long now) {
        calmSince = now;
        rounds.open(machine, word, task, processor, since, now);
        roundNeededAt = now;
        if (Tenure.state(word) == Tenure.HOG) {
            scheduler.crowding.review(now);
        }
    }

    @Override
    public void run() {
        scheduler.kernel.currentThread().setPriority(0, true);
        while (true) {
            long now = Clock.now();
            tickedAt = now;
            ticking = true;
            try {
                tick(now);
            } catch (OutOfMemoryError e) {
                // Only the rare steps allocate, and the next tick tries them again.
            }
            now = Clock.now();
            if (scheduler.processors.heldCount() > 0) {
                alarm.set(pause(now));
            } else {
                dormantUntil = Math.min(now + LONGEST_SLEEP, nextDutyAt(now));
                ticking = false;
                putOff();
            }
            alarm.await();
        }
    }

    private long pause(long now) {
        if (now < quickUntil) {
            return QUICK_TICK;
        }
        long longest = scheduler.processors.anyIdle()
                ? LONGEST_TICK_BESIDE_IDLE
                : Math.clamp(scheduler.settings.sliceNanos() / 3, TICK, LONGEST_TICK);
        return Math.clamp((now - calmSince) / CALM_PARTS, TICK, longest);
    }

    private void putOff() {
        armed = false;
        alarm.set(dormantUntil - Clock.now());
        if (scheduler.processors.heldCount() > 0 || ticking || wanted) {
            alarm.set(TICK);
        }
    }

    private long nextDutyAt(long now) {
        boolean duties = scheduler.crowding.isActive() || !scheduler.backlog.isEmpty() || backstop.isWorried();
        long round = Math.max(roundNeededAt, roundAllowedAt());
        return Math.max(now + TICK, Math.min(round, duties ? now + 10 * Clock.MILLISECOND : Clock.NEVER));
    }

    private long roundAllowedAt() {
        return roundAt + Math.max(Clock.MILLISECOND, scheduler.machines.slots() * ROUND_PERIOD_PER_MACHINE);
    }

    private void tick(long now) {
        for (Patrol patrol : patrols()) {
            if (patrol.visit(now)) {
                quickUntil = now + QUICK_SPELL;
            }
            if (patrol.shareStuckNext(now)) {
                calmSince = now;
            }
        }
        if (wanted) {
            wanted = false;
            roundNeededAt = now;
        }
        if (now >= roundAllowedAt()) {
            roundAt = now;
            if (now >= roundNeededAt) {
                roundNeededAt = rounds.round(now);
            }
            if (scheduler.detachments.anyHogs() || scheduler.crowding.isActive()) {
                scheduler.crowding.review(now);
            }
        }
        boolean suspectsWait = scheduler.backlog.hasSuspects();
        scheduler.detachments.hogs.review(now, suspectsWait);
        scheduler.detachments.blocked.review(now, suspectsWait);
        backstop.check(now);
    }

    private Patrol[] patrols() {
        Processor[] processors = scheduler.processors.all();
        Patrol[] all = patrols;
        if (all.length < processors.length) {
            Patrol[] more = Arrays.copyOf(all, processors.length);
            for (int id = all.length; id < more.length; id++) {
                more[id] = new Patrol(scheduler, processors[id]);
            }
            patrols = all = more;
        }
        return all;
    }
}
