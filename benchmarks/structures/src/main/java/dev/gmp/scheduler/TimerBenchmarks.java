package dev.gmp.scheduler;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The cost of firing the earliest of 10,000 timers and setting it again, on a clock that jumps to each in turn. */
@State(Scope.Thread)
public class TimerBenchmarks {
    private static final int PENDING = 10_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Sleepers equal = new Sleepers(() -> Clock.MILLISECOND);
    private final Sleepers varied = new Sleepers(() -> random.nextLong(Clock.SECOND, 30 * Clock.SECOND));

    @Benchmark
    public long lane() {
        return equal.fireAndSetAgain();
    }

    @Benchmark
    public long heap() {
        return varied.fireAndSetAgain();
    }

    private static final class Sleepers {
        private final TimerSet timers = new TimerSet(new Stranded());
        private final @Nullable Task[] due = new Task[1];
        private final LongSupplier delay;

        Sleepers(LongSupplier delay) {
            this.delay = delay;
            for (int now = 1; now <= PENDING; now++) {
                set(new InertTask(), now);
            }
        }

        long fireAndSetAgain() {
            long now = timers.earliest();
            int fired = timers.takeDue(now, due, 1);
            Task task = due[0];
            if (fired != 1 || task == null) {
                throw new IllegalStateException("the earliest timer did not fire");
            }
            set(task, now);
            return now;
        }

        private void set(Task task, long now) {
            long deadline = now + delay.getAsLong();
            task.deadline = deadline;
            if (!Timers.claimListing(task, deadline) || !timers.tryAdd(task, deadline, now)) {
                throw new IllegalStateException("the timer was not listed");
            }
        }
    }
}
