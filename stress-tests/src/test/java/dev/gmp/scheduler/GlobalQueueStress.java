package dev.gmp.scheduler;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.gmp.stress.StartLine;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Each G leaves the global queue exactly once, and each producer's Gs in order. Segments have four slots. */
public final class GlobalQueueStress {
    private GlobalQueueStress() {}

    /** The consumer spoils slots that are claimed and not yet filled, on both sides of a segment's end. */
    @JCStressTest
    @State
    @Outcome(id = "each once, in order true, [0-7] taken at once", expect = ACCEPTABLE)
    public static class ProducerAgainstConsumer {
        private final StartLine start = new StartLine();
        private final GlobalQueue queue = new GlobalQueue(4);
        private final Task[] tokens = Haul.tokens(7);
        private final Haul taken = new Haul();

        @Actor
        public void producer() {
            start.meet();
            queue.add(tokens[0]);
            queue.addAll(tokens, 1, 6);
            queue.add(tokens[6]);
        }

        @Actor
        public void consumer() {
            start.meet();
            for (int i = 0; i < 6; i++) {
                taken.take(queue, 3);
            }
        }

        @Arbiter
        public void audit(L_Result result) {
            int atOnce = taken.size();
            result.r1 = Haul.audit(tokens.length, taken.drain(queue)) + ", in order "
                    + taken.isInOrder(0, tokens.length) + ", " + atOnce + " taken at once";
        }
    }

    /** Both find the segment full and add the next. */
    @JCStressTest
    @State
    @Outcome(id = "each once, in order true, interleaved (true|false)", expect = ACCEPTABLE)
    public static class ProducersAtSegmentEnd {
        private final StartLine start = new StartLine();
        private final GlobalQueue queue = new GlobalQueue(4);
        private final Task[] tokens = Haul.tokens(10);

        public ProducersAtSegmentEnd() {
            queue.addAll(tokens, 0, 3);
        }

        @Actor
        public void singly() {
            start.meet();
            for (int i = 3; i < 6; i++) {
                queue.add(tokens[i]);
            }
        }

        @Actor
        public void inOneBatch() {
            start.meet();
            queue.addAll(tokens, 6, 10);
        }

        @Arbiter
        public void audit(L_Result result) {
            Haul all = new Haul().drain(queue);
            result.r1 = Haul.audit(tokens.length, all) + ", in order " + (all.isInOrder(0, 6) && all.isInOrder(6, 10))
                    + ", interleaved " + !all.isInOrder(0, 10);
        }
    }

    /** Both leave a used-up segment, and neither is told that the queue is empty, for it never is. */
    @JCStressTest
    @State
    @Outcome(id = "each once, refused false, [3-6] for the first", expect = ACCEPTABLE)
    public static class ConsumersAtSegmentEnd {
        private final StartLine start = new StartLine();
        private final GlobalQueue queue = new GlobalQueue(4);
        private final Task[] tokens = Haul.tokens(12);
        private final Haul first = new Haul();
        private final Haul second = new Haul();
        private volatile boolean refused;

        public ConsumersAtSegmentEnd() {
            queue.addAll(tokens, 0, tokens.length);
        }

        @Actor
        public void first() {
            takeThrice(first, 2);
        }

        @Actor
        public void second() {
            takeThrice(second, 1);
        }

        private void takeThrice(Haul haul, int most) {
            start.meet();
            for (int i = 0; i < 3; i++) {
                if (queue.isEmpty() || !haul.take(queue, most)) {
                    refused = true;
                }
            }
        }

        @Arbiter
        public void audit(L_Result result) {
            result.r1 = Haul.audit(tokens.length, first, second.drain(queue)) + ", refused " + refused + ", "
                    + first.size() + " for the first";
        }
    }
}
