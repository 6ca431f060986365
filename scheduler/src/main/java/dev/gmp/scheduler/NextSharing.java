package dev.gmp.scheduler;

/**
 * Decides who should run the G in a P's runnext. The P's own M is best if the waker is about to park, and another M if
 * the waker goes on computing. It is all hints, so threads share it without ordering.
 */
final class NextSharing extends Padded {
    /** A G that waits this long would have been better off on a spinning M, cache misses included. */
    private static final long SLOW = 1500;

    /** A G that waits this long would have been better off even on an M that had to be woken for it. */
    private static final long VERY_SLOW = 25 * Clock.MICROSECOND;

    /** Enough to meet a slow one again where wakers that go on working take turns with wakers that park. */
    private static final int HAND_OFFS_AFTER_SLOW = 4;

    /** Two steals from a busy waker within this time are no accident. */
    private static final long SAME_SPELL = 100 * Clock.MICROSECOND;

    /** Short of very slow hand-offs, waking an M pays only if it then stays for about this many. */
    private static final int HAND_OFFS_PER_WAKE_UP = 64;

    private static final int MOST_SAVED = 4 * HAND_OFFS_PER_WAKE_UP;

    private final Eagerness eagerness = new Eagerness(512);
    private boolean verySlow;
    private int saved = MOST_SAVED;
    private int toTime;
    private long stolenAt;

    /** Whether a thief need not wait to see if the waker parks. */
    boolean isEager() {
        return eagerness.isEager();
    }

    /** By the waker: whether to have another M look, which may have to be woken for it. */
    boolean wantsHelp(Idling idling) {
        if (!eagerness.spend()) {
            return false;
        }
        if (verySlow) {
            return true;
        }
        saved = Math.min(saved + 1, MOST_SAVED);
        if (saved < HAND_OFFS_PER_WAKE_UP || !idling.wouldRouse()) {
            return false;
        }
        saved -= HAND_OFFS_PER_WAKE_UP;
        return true;
    }

    /** Says whether to time the next hand-off too, since one slow one may be an interrupt or a cold cache. */
    boolean timed(long nanos) {
        if (nanos > SLOW && toTime > 0) {
            verySlow = nanos > VERY_SLOW;
            eagerness.waitingWasCostly();
            toTime = 0;
        } else if (nanos > SLOW) {
            toTime = HAND_OFFS_AFTER_SLOW;
        } else if (toTime > 0) {
            toTime--;
        }
        return toTime > 0;
    }

    /** By a thief that has waited in vain for the waker to park. */
    void wakerWentOn(long now) {
        if (now - stolenAt < SAME_SPELL) {
            eagerness.waitingWasCostly();
        }
        stolenAt = now;
    }

    /** By sysmon, which has found a G waiting there beside an idle P. */
    void stuck() {
        verySlow = true;
        eagerness.waitingWasCostly();
    }
}
