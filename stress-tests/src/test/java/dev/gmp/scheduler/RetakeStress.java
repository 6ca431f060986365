package dev.gmp.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gmp.stress.StartLine;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** The retake protocol: a P has one owner, whatever its G is doing when sysmon comes for it. */
public final class RetakeStress {
    private RetakeStress() {}

    /** Sysmon acts on what it saw of a run, while the M ends that run and begins the next. */
    @JCStressTest
    @State
    @Outcome(id = "sysmon|the M", expect = ACCEPTABLE)
    public static class RetakeAgainstNextRun {
        private final StartLine start = new StartLine();
        private final Tenure tenure = new Tenure();
        private final long seen;
        private boolean kept;
        private boolean retaken;

        public RetakeAgainstNextRun() {
            tenure.beginRun();
            seen = tenure.word;
        }

        @Actor
        public void machine() {
            start.meet();
            kept = tenure.tryBeginScheduling();
            if (kept) {
                tenure.beginRun();
            }
        }

        @Actor
        public void sysmon() {
            start.meet();
            retaken = tenure.tryMove(seen, Tenure.HOG);
        }

        @Arbiter
        public void owner(L_Result result) {
            result.r1 = kept == retaken ? "both or neither" : kept ? "the M" : "sysmon";
        }
    }

    /** The G wakes another, which must not be lost with the P, and ends. Sysmon may retake the P from either. */
    @JCStressTest
    @State
    @Outcome(id = "retaken [01], handed off 0, the woken G runs 1", expect = ACCEPTABLE)
    public static class RetakeAgainstWakeAndEnd {
        private final Token woken = new Token(1);
        private final RetakeScene scene = new RetakeScene(on -> on.scheduler().submit(woken, on, Tracer.Wake.THREAD));

        @Actor
        public void machine() {
            scene.runMachine();
        }

        @Actor
        public void sysmon() {
            scene.runSysmon();
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = scene.audit() + ", the woken G runs " + (woken.runs + scene.queuedAndAttended());
        }
    }

    /** The G hands off its P for a blocking call, comes back and ends. */
    @JCStressTest
    @State
    @Outcome(id = "retaken 1, handed off 0|retaken 0, handed off 1", expect = ACCEPTABLE)
    public static class RetakeAgainstHandOff {
        private final RetakeScene scene = new RetakeScene(on -> {
            on.beginBlocking(true);
            on.endBlocking();
        });

        @Actor
        public void machine() {
            scene.runMachine();
        }

        @Actor
        public void sysmon() {
            scene.runSysmon();
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = scene.audit();
        }
    }

    /** Sysmon reports a blocked M, finds it computing and demotes it, all as its G ends. */
    @JCStressTest
    @State
    @Outcome(id = "counted 0, unclosed reports 0, (demoted and knows it|not demoted)", expect = ACCEPTABLE)
    public static class CensusAgainstEnd implements Incidents {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(1);
        private final Detachments detachments = rig.scheduler.detachments;
        private final Machine machine = rig.addMachineWithProcessor();
        private final SleepingThread thread = new SleepingThread();
        private final AtomicInteger unclosed = new AtomicInteger();
        private final long blocked;
        private boolean knows;

        @SuppressWarnings("this-escape") // only the actors make the scheduler call it
        public CensusAgainstEnd() {
            rig.scheduler.setIncidents(this);
            machine.tuning.thread = thread;
            machine.tenure.beginRun();
            detachments.handOff(machine);
            blocked = machine.tenure.word;
        }

        @Actor
        public void machine() {
            start.meet();
            detachments.end(machine);
            knows = machine.isDemoted();
        }

        @Actor
        public void sysmon() {
            start.meet();
            detachments.report(machine, blocked, new Token(0), 0, 0);
            detachments.reclassify(machine, blocked, Tenure.HOG);
            machine.tuning.apply(5, false, false, machine.tenure, Tenure.run(blocked) | Tenure.HOG);
        }

        @Arbiter
        public void audit(L_Result result) {
            int counted = Math.abs(detachments.hogs.count()) + Math.abs(detachments.blocked.count());
            String priority =
                    thread.demotion == 0 ? "not demoted" : knows ? "demoted and knows it" : "demoted unawares";
            result.r1 = "counted " + counted + ", unclosed reports " + unclosed + ", " + priority;
        }

        @Override
        public void lostProcessor(Task task, Machine from, int processor, boolean wasBlocked, long heldNanos) {
            unclosed.incrementAndGet();
        }

        @Override
        public void rejoined(Machine from) {
            unclosed.decrementAndGet();
        }

        @Override
        public void waitedLong(Task task, Machine on, long waitedNanos) {}
    }
}
