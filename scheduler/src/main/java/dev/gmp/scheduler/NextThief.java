package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** One M's steals from runnext slots, and what they teach the victims' {@link NextSharing}. */
final class NextThief {
    private final Sources sources;

    /** The victim of the latest steal, until this M has run dry again. */
    private @Nullable NextSharing helped;

    private long stoleAt;

    /** Since the M last rested. */
    private long nanosHelped;

    NextThief(Sources sources) {
        this.sources = sources;
    }

    /** Says whether it took a G from a P that will soon have another. */
    boolean steal(Processor thief, Processor victim) {
        Task task = victim.queue.peekNext();
        if (task == null) {
            return false;
        }
        NextSharing sharing = victim.sharingNext;
        Machine waker = sharing.isEager(thief.clock) ? null : victim.machine;
        if ((waker != null && !goesOn(waker)) || !sources.stealNext(thief, victim, task)) {
            return false;
        }
        if (waker != null) {
            sharing.wakerWentOn(thief.clock);
        }
        helped = sharing;
        stoleAt = thief.clock;
        return sharing.isEager(stoleAt);
    }

    private static boolean goesOn(Machine waker) {
        long run = Tenure.run(waker.tenure.word);
        Clock.spinFor(NextSharing.SLOW);
        return Tenure.run(waker.tenure.word) == run;
    }

    void ranDry(long now) {
        NextSharing sharing = helped;
        if (sharing != null) {
            helped = null;
            boolean rewarded = nanosHelped >= NextSharing.WORTH_A_WAKE_UP;
            nanosHelped += now - stoleAt;
            if (!rewarded && nanosHelped >= NextSharing.WORTH_A_WAKE_UP) {
                sharing.reward(nanosHelped);
            }
        }
    }

    void rested() {
        helped = null;
        nanosHelped = 0;
    }
}
