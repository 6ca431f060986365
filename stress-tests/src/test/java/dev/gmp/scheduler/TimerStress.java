package dev.gmp.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gmp.stress.StartLine;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The listing protocol: a timer that is not cancelled fires once, with its own action, and never before its time. */
public final class TimerStress {
    private TimerStress() {}

    /** A G is woken as its timeout expires, and parks again with a later one that relies on the old entry. */
    @JCStressTest
    @State
    @Outcome(id = "early [01], late 1", expect = ACCEPTABLE)
    public static class CancelAndSetAgainstExpiry {
        private final StartLine start = new StartLine();
        private final TimerBench bench = new TimerBench();

        public CancelAndSetAgainstExpiry() {
            bench.set(TimerBench.EARLY, 0);
        }

        @Actor
        public void task() {
            start.meet();
            bench.task.cancelTimer();
            bench.set(TimerBench.LATE, 0);
        }

        @Actor
        public void expiry() {
            start.meet();
            bench.expire(TimerBench.EARLY, 0);
        }

        @Arbiter
        public void firings(L_Result result) {
            result.r1 = bench.finish();
        }
    }

    /** An earlier timer is set while the entry of a cancelled, later one comes up on the same P. */
    @JCStressTest
    @State
    @Outcome(id = "early 1, late 0", expect = ACCEPTABLE)
    public static class EarlierSetAgainstExpiry {
        private final StartLine start = new StartLine();
        private final TimerBench bench = new TimerBench();

        public EarlierSetAgainstExpiry() {
            bench.set(TimerBench.LATE, 0);
            bench.task.cancelTimer();
        }

        @Actor
        public void task() {
            start.meet();
            bench.set(TimerBench.EARLY, 0);
        }

        @Actor
        public void expiry() {
            start.meet();
            bench.expire(TimerBench.LATE, 0);
        }

        @Arbiter
        public void firings(L_Result result) {
            result.r1 = bench.finish();
        }
    }

    /** Two Ms have taken the same G as due, from an old entry and from a new one. */
    @JCStressTest
    @State
    @Outcome(id = "early 1, late 0", expect = ACCEPTABLE)
    public static class ExpiryAgainstExpiry {
        private final StartLine start = new StartLine();
        private final TimerBench bench = new TimerBench();

        public ExpiryAgainstExpiry() {
            bench.set(TimerBench.EARLY, 0);
        }

        @Actor
        public void first() {
            start.meet();
            Timers.fire(bench.task, TimerBench.EARLY);
        }

        @Actor
        public void second() {
            start.meet();
            Timers.fire(bench.task, TimerBench.EARLY);
        }

        @Arbiter
        public void firings(L_Result result) {
            result.r1 = bench.finish();
        }
    }

    /** A cancelled timer's entry is purged as the G sets a later timer that would rely on it. */
    @JCStressTest
    @State
    @Outcome(id = "old entry|new entry", expect = ACCEPTABLE)
    public static class SetAgainstPurge {
        private final StartLine start = new StartLine();
        private final TimerBench bench = new TimerBench();

        /** Outside the sets, since they purge only when they are large. */
        private final TimerHeap old = new TimerHeap();

        public SetAgainstPurge() {
            Timers.claimListing(bench.task, TimerBench.EARLY);
            old.add(TimerBench.EARLY, bench.task);
        }

        @Actor
        public void task() {
            start.meet();
            bench.set(TimerBench.LATE, 0);
        }

        @Actor
        public void purge() {
            start.meet();
            old.purge();
        }

        @Arbiter
        public void listedBy(L_Result result) {
            boolean kept = old.firstTime() == bench.task.listedDeadline;
            bench.expire(TimerBench.LATE, 0);
            result.r1 = kept ? "old entry" : bench.lateFirings.get() == 1 ? "new entry" : "lost";
        }
    }
}
