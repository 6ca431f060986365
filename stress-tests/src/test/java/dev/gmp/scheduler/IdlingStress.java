package dev.gmp.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gmp.stress.StartLine;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The waking protocol: when a G is queued and a P is idle, some M will search. See {@link Rig}. */
public final class IdlingStress {
    private IdlingStress() {}

    /** The only M gives up the only P and takes the watch. */
    @JCStressTest
    @State
    @Outcome(id = "the same M|a woken M|a new M", expect = ACCEPTABLE)
    public static class LastMachineAgainstSubmit {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(1);
        private final Machine machine = rig.addMachineWithProcessor();
        private boolean cameBack;

        @Actor
        public void machine() {
            start.meet();
            cameBack = rig.goIdle(machine);
        }

        @Actor
        public void submitter() {
            start.meet();
            rig.submitFromOutside();
        }

        @Arbiter
        public void whoSearches(L_Result result) {
            result.r1 = cameBack ? "the same M" : rig.whoSearches(machine);
        }
    }

    /** The submitter wakes nobody while the token is taken, and its holder is about to park. */
    @JCStressTest
    @State
    @Outcome(id = "the same M|a woken M", expect = ACCEPTABLE)
    public static class SearcherGivesUpAgainstSubmit {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine searcher;
        private boolean cameBack;

        public SearcherGivesUpAgainstSubmit() {
            rig.addWatcher();
            searcher = rig.addSearcher();
        }

        @Actor
        public void searcher() {
            start.meet();
            cameBack = rig.goIdle(searcher);
        }

        @Actor
        public void submitter() {
            start.meet();
            rig.submitFromOutside();
        }

        @Arbiter
        public void whoSearches(L_Result result) {
            result.r1 = cameBack ? "the same M" : rig.whoSearches(searcher);
        }
    }

    /** The holder of the token has found another G to run, so the new one needs another M. */
    @JCStressTest
    @State
    @Outcome(id = "a woken M", expect = ACCEPTABLE)
    public static class SearcherFindsWorkAgainstSubmit {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine searcher;

        public SearcherFindsWorkAgainstSubmit() {
            rig.addWatcher();
            searcher = rig.addSearcher();
        }

        @Actor
        public void searcher() {
            start.meet();
            rig.scheduler.idling.foundWork(searcher);
        }

        @Actor
        public void submitter() {
            start.meet();
            rig.submitFromOutside();
        }

        @Arbiter
        public void whoSearches(L_Result result) {
            result.r1 = rig.whoSearches(searcher);
        }
    }

    /** The submitter may see no idle P, just as the M that is about to block hands off the only one. */
    @JCStressTest
    @State
    @Outcome(id = "a woken M", expect = ACCEPTABLE)
    public static class HandOffAgainstSubmit {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(1);
        private final Machine blocker;

        public HandOffAgainstSubmit() {
            rig.addWatcher();
            blocker = rig.addMachineWithProcessor();
            blocker.tenure.beginRun();
        }

        @Actor
        public void blocker() {
            start.meet();
            rig.scheduler.detachments.handOff(blocker);
        }

        @Actor
        public void submitter() {
            start.meet();
            rig.submitFromOutside();
        }

        @Arbiter
        public void whoSearches(L_Result result) {
            result.r1 = rig.whoSearches(blocker);
        }
    }

    /** A parked M's time runs out as it is passed the token: it must not take the token with it. */
    @JCStressTest
    @State
    @Outcome(id = "the same M|the watcher", expect = ACCEPTABLE)
    public static class RetirementAgainstWake {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine machine;
        private volatile Thread actor;
        private boolean cameBack;

        public RetirementAgainstWake() {
            rig.addWatcher();
            machine = rig.addMachineWithProcessor();
            rig.scheduler.setTracer(null);
        }

        @Actor
        public void machine() {
            actor = Thread.currentThread();
            start.meet();
            cameBack = rig.goIdle(machine);
        }

        @Actor
        public void waker() {
            start.meet();
            rig.scheduler.idling.wake(null);
            // The scheduler has unparked the M's own thread, for which the actor stands in.
            LockSupport.unpark(actor);
        }

        @Arbiter
        public void whoHasTheToken(L_Result result) {
            boolean kept = cameBack && machine.searching;
            result.r1 = kept == rig.interrupted ? "both or neither" : kept ? "the same M" : "the watcher";
        }
    }

    /** Two Ms go idle, one of them just after setting a timer. One must watch, and no longer than until then. */
    @JCStressTest
    @State
    @Outcome(id = "ends in time|interrupted", expect = ACCEPTABLE)
    public static class TimerAgainstWatch {
        private static final long HOUR = 3600 * Clock.SECOND;

        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine setter = rig.addMachineWithProcessor();
        private final Machine other = rig.addMachineWithProcessor();

        @Actor
        public void setter() {
            start.meet();
            setter.setTimer(new Token(0), System.nanoTime(), HOUR, null);
            rig.goIdle(setter);
        }

        @Actor
        public void other() {
            start.meet();
            rig.goIdle(other);
        }

        @Arbiter
        public void theWatch(L_Result result) {
            if (rig.watchNanos < 0) {
                result.r1 = "vacant";
            } else {
                result.r1 = rig.watchNanos <= HOUR ? "ends in time" : rig.interrupted ? "interrupted" : "too long";
            }
        }
    }

    /** The last M to go idle puts off sysmon's alarm, as another takes a P and sets it: sysmon must tick. */
    @JCStressTest
    @State
    @Outcome(id = "ticks", expect = ACCEPTABLE)
    public static class DormancyAgainstAcquire {
        private static final long LONGER_THAN_A_TICK = 100 * Clock.MILLISECOND;

        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine leaver;
        private final Machine comer;

        public DormancyAgainstAcquire() {
            rig.addWatcher();
            Rig.staysAwake(rig.scheduler.sysmon);
            leaver = rig.addMachineWithProcessor();
            rig.scheduler.sysmon.arm(Clock.now());
            comer = rig.addMachine();
        }

        @Actor
        public void leaver() {
            start.meet();
            rig.scheduler.release(leaver.processor, leaver);
        }

        @Actor
        public void comer() {
            start.meet();
            rig.scheduler.acquire(comer);
            rig.scheduler.sysmon.arm(Clock.now());
        }

        @Arbiter
        public void sysmon(L_Result result) {
            result.r1 = rig.alarmNanos < LONGER_THAN_A_TICK ? "ticks" : "dormant";
        }
    }

    /** Beside a watcher, two Ms take the last two Ps: one of them must set sysmon's alarm. */
    @JCStressTest
    @State
    @Outcome(id = "ticks", expect = ACCEPTABLE)
    public static class TwoTakeTheLastProcessors {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine first;
        private final Machine second;

        public TwoTakeTheLastProcessors() {
            rig.addWatcher();
            Rig.staysAwake(rig.scheduler.sysmon);
            first = rig.addMachine();
            second = rig.addMachine();
        }

        @Actor
        public void first() {
            start.meet();
            rig.scheduler.acquire(first);
        }

        @Actor
        public void second() {
            start.meet();
            rig.scheduler.acquire(second);
        }

        @Arbiter
        public void sysmon(L_Result result) {
            result.r1 = rig.alarmNanos <= Clock.MILLISECOND ? "ticks" : "dormant";
        }
    }
}
