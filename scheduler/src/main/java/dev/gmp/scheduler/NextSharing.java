package dev.gmp.scheduler;

/**
 * Decides who runs the G in a P's runnext. The P's own M is best if the waker is about to park. If the waker goes on
 * computing, a spinning M is better; a sleeping one only if it comes in time or then stays, so wake-ups must be earned.
 *
 * <p>These are hints, shared without ordering. They are seldom written, since every thief reads them.
 */
final class NextSharing extends Padded {
    /** Work done in parallel that makes up for waking an M. */
    static final long WORTH_A_WAKE_UP = 25 * Clock.MICROSECOND;

    /** A G that waits this long would have been better off on a spinning M, cache misses included. */
    static final long SLOW = 1500;

    /** Enough to meet a slow one again where wakers that go on working take turns with wakers that park. */
    private static final int HAND_OFFS_AFTER_SLOW = 4;

    /** Two steals from a busy waker within this time are no accident. */
    private static final long SAME_SPELL = 100 * Clock.MICROSECOND;

    private static final long EAGER_SPELL = Clock.MILLISECOND;

    /** Wake-ups that only try whether they pay then cost a few per cent at most. */
    private static final long BETWEEN_TRIALS = 500 * Clock.MICROSECOND;

    /** So wake-ups go on for as long as about one in this many pays. */
    private static final int REWARD = 4;

    /** A long wait may also be the kernel's doing. */
    private static final int MOST_WAKE_UPS = 32;

    private long eagerUntil;
    private long nextTrialAt;
    private long stolenAt;
    private int wakeUps;
    private int toTime;

    /** Whether a thief need not wait to see if the waker parks. */
    boolean isEager(long now) {
        return now < eagerUntil;
    }

    boolean mayWake() {
        return wakeUps > 0;
    }

    void waking() {
        wakeUps--;
    }

    /** Says whether to time the next hand-off too, since one slow one may be an interrupt or a cold cache. */
    boolean timed(long nanos, long now) {
        if (nanos > WORTH_A_WAKE_UP) {
            reward(nanos);
        }
        if (nanos > SLOW && toTime > 0) {
            toTime = 0;
            eagerUntil = now + EAGER_SPELL;
            if (now >= nextTrialAt) {
                nextTrialAt = now + BETWEEN_TRIALS;
                wakeUps = Math.max(wakeUps, 1);
            }
        } else if (nanos > SLOW) {
            toTime = HAND_OFFS_AFTER_SLOW;
        } else if (toTime > 0) {
            toTime--;
        }
        return toTime > 0;
    }

    /** By a thief that has taken the G, after waiting in vain for the waker to park. */
    void wakerWentOn(long now) {
        if (now - stolenAt < SAME_SPELL) {
            eagerUntil = now + EAGER_SPELL;
        }
        stolenAt = now;
    }

    /** Another M has saved this much time, or would have. */
    void reward(long nanos) {
        wakeUps = Math.clamp(REWARD * nanos / WORTH_A_WAKE_UP, wakeUps, MOST_WAKE_UPS);
    }
}
