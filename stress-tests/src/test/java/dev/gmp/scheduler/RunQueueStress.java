package dev.gmp.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gmp.stress.StartLine;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** However the owner and the thieves meet, each G leaves a P's queue exactly once. */
public final class RunQueueStress {
    private RunQueueStress() {}

    /** The owner fills again the slots that the thief may be reading. */
    @JCStressTest
    @State
    @Outcome(id = "each once, [0-2] stolen", expect = ACCEPTABLE)
    public static class OwnerAgainstThief {
        private final StartLine start = new StartLine();
        private final RunQueue queue = new RunQueue(4);
        private final Task[] tokens = Haul.tokens(7);
        private final Haul own = new Haul();
        private final Haul stolen = new Haul();

        public OwnerAgainstThief() {
            for (int i = 0; i < 4; i++) {
                queue.offer(tokens[i]);
            }
        }

        @Actor
        public void owner() {
            start.meet();
            for (int i = 4; i < tokens.length; i++) {
                own.add(queue.poll());
                queue.offer(tokens[i]);
            }
        }

        @Actor
        public void thief() {
            start.meet();
            stolen.takeHalf(queue);
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = Haul.audit(tokens.length, own.drain(queue), stolen) + ", " + stolen.size() + " stolen";
        }
    }

    /** A thief never sees a slot before it is filled. */
    @JCStressTest
    @State
    @Outcome(id = "each once, [0-4] stolen", expect = ACCEPTABLE)
    public static class FillingAgainstThief {
        private final StartLine start = new StartLine();
        private final RunQueue queue = new RunQueue(4);
        private final Task[] tokens = Haul.tokens(4);
        private final Haul stolen = new Haul();

        @Actor
        public void owner() {
            start.meet();
            for (Task token : tokens) {
                queue.offer(token);
            }
        }

        @Actor
        public void thief() {
            start.meet();
            for (int i = 0; i < tokens.length; i++) {
                stolen.takeHalf(queue);
            }
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = Haul.audit(tokens.length, new Haul().drain(queue), stolen) + ", " + stolen.size() + " stolen";
        }
    }

    /** The owner moves a G's children to its ring, while a thief takes from both. */
    @JCStressTest
    @State
    @Outcome(id = "each once, [0-4] stolen", expect = ACCEPTABLE)
    public static class MovingAgainstThief {
        private final StartLine start = new StartLine();
        private final RunQueue children = new RunQueue(4);
        private final RunQueue queue = new RunQueue(4);
        private final Task[] tokens = Haul.tokens(4);
        private final Haul stolen = new Haul();

        public MovingAgainstThief() {
            for (Task token : tokens) {
                children.offer(token);
            }
        }

        @Actor
        public void owner() {
            start.meet();
            while (children.size() > 0) {
                queue.takeOldestOf(children);
            }
        }

        @Actor
        public void thief() {
            start.meet();
            stolen.takeHalf(children);
            stolen.takeHalf(queue);
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = Haul.audit(tokens.length, new Haul().drain(queue), stolen) + ", " + stolen.size() + " stolen";
        }
    }

    /** A full ring spills to the global queue as another M steals from it. */
    @JCStressTest
    @State
    @Outcome(id = "each once, [0-4] spilled", expect = ACCEPTABLE)
    public static class OverflowAgainstThief {
        private final StartLine start = new StartLine();
        private final Rig rig = new Rig(2);
        private final Machine owner = rig.addMachineWithProcessor();
        private final Machine thief = rig.addMachineWithProcessor();
        private final Sources ownSources = new Sources(owner);
        private final Sources thiefSources = new Sources(thief);
        private final Task[] tokens = Haul.tokens(7);

        public OverflowAgainstThief() {
            for (int i = 0; i < 4; i++) {
                ownSources.enqueue(owner.processor, tokens[i]);
            }
        }

        @Actor
        public void owner() {
            start.meet();
            for (int i = 4; i < tokens.length; i++) {
                ownSources.enqueue(owner.processor, tokens[i]);
            }
        }

        @Actor
        public void thief() {
            start.meet();
            thiefSources.stealHalf(thief.processor, owner.processor);
        }

        @Arbiter
        public void audit(L_Result result) {
            Haul local = new Haul().drain(owner.processor.queue).drain(thief.processor.queue);
            Haul spilled = new Haul().drain(rig.scheduler.shared.fresh);
            result.r1 = Haul.audit(tokens.length, local, spilled) + ", " + spilled.size() + " spilled";
        }
    }

    /** The owner empties runnext and fills it again, while a thief goes for the G that it saw there. */
    @JCStressTest
    @State
    @Outcome(id = "each once, [01] stolen", expect = ACCEPTABLE)
    public static class RunnextAgainstThief {
        private final StartLine start = new StartLine();
        private final RunQueue queue = new RunQueue(4);
        private final Task[] tokens = Haul.tokens(3);
        private final Haul own = new Haul();
        private final Haul stolen = new Haul();

        public RunnextAgainstThief() {
            queue.offerNext(tokens[0]);
        }

        @Actor
        public void owner() {
            start.meet();
            own.add(queue.pollNext());
            for (int i = 1; i < tokens.length; i++) {
                if (!queue.offerNext(tokens[i])) {
                    queue.offer(tokens[i]);
                }
            }
        }

        @Actor
        public void thief() {
            start.meet();
            Task seen = queue.peekNext();
            if (seen != null && queue.takeNext(seen)) {
                stolen.add(seen);
            }
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = Haul.audit(tokens.length, own.drain(queue), stolen) + ", " + stolen.size() + " stolen";
        }
    }
}
