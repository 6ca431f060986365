package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers on three Ps, with explicit times, against a map from G to deadline. */
class TimersTest {
    private static final long HOUR = 3600 * Clock.SECOND;

    /** What the sets may hold beyond a small multiple of the pending timers. */
    private static final int SLACK = 5000;

    private final Processors processors = new Processors(4, new Stranded());
    private final Timers timers = new Timers(processors);
    private final Map<Task, Long> pending = new HashMap<>();
    private final Task[] batch = new Task[7];
    private long now = Clock.SECOND;
    private int fired;

    TimersTest() {
        processors.resize(3);
    }

    @Seeded
    void aTimerFiresOnceAtTheFirstVisitAfterItsTimeUnlessCancelled(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Job> jobs = new ArrayList<>(Job.many(seed % 2 == 0 ? 5 : 1500, job -> {}));
        for (int step = 0; step < 10_000; step++) {
            int index = random.nextInt(jobs.size());
            Job job = jobs.get(index);
            cancel(job);
            switch (random.nextInt(20)) {
                case 0 -> advance(random.nextLong(1L << random.nextInt(28)));
                case 1, 2, 3 -> {
                    timers.taskEnded(job);
                    jobs.set(index, new Job());
                }
                case 4 -> set(job, Long.MAX_VALUE, random.nextInt(3));
                case 5, 6, 7, 8 -> set(job, 10 * Clock.MILLISECOND, random.nextInt(3));
                default -> set(job, random.nextLong(1L << random.nextInt(40)), random.nextInt(3));
            }
        }
        advance(HOUR);
        assertThat(fired).isPositive();
        assertThat(timers.earliest()).isEqualTo(Clock.NEVER);
    }

    @Test
    void aTimerIsDueAtItsVeryNanosecond() {
        set(new Job(), 100, 0);
        advance(99);
        assertThat(fired).isZero();
        advance(1);
        assertThat(fired).isOne();
    }

    @Test
    void aTimerThatIsSetAgainAfterBeingTakenAsDueDoesNotFireEarly() {
        Job job = new Job();
        set(job, 0, 0);
        assertThat(processors.all()[0].timers.takeDue(now, batch, 1)).isOne();
        cancel(job);
        set(job, 100, 1);
        assertThat(Timers.fire(job, now)).isNegative();
        advance(100);
        assertThat(fired).isOne();
    }

    @Test
    void oneGThatKeepsCancellingItsTimeoutNeedsOneEntry() {
        Job job = new Job();
        for (int i = 0; i < 10_000; i++) {
            now++;
            set(job, HOUR, i % 3);
            cancel(job);
        }
        assertThat(entries()).isOne();
    }

    /** Each timeout is earlier than the last, or another G's, so each needs an entry of its own. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void cancelledTimersDoNotPileUp(boolean sameG) {
        Job.many(1000, job -> {}).forEach(job -> set(job, HOUR, 0));
        Job same = new Job();
        for (int i = 0; i < 50_000; i++) {
            Job job = sameG ? same : new Job();
            set(job, HOUR - i, i % 3);
            cancel(job);
            assertThat(entries()).isLessThan(4 * pending.size() + SLACK);
        }
        advance(HOUR);
        assertThat(fired).isEqualTo(1000);
    }

    @Test
    void theEntriesOfACrowdThatHasEndedGoLongBeforeTheirTime() {
        List<Job> crowd = Job.many(30_000, job -> {});
        crowd.forEach(job -> set(job, HOUR, (int) (job.id() % 3)));
        crowd.forEach(this::cancel);
        crowd.forEach(timers::taskEnded);
        assertThat(timers.earliest()).as("the next visit").isLessThanOrEqualTo(now);
        advance(0);
        assertThat(entries()).isLessThan(SLACK);
    }

    private void set(Task task, long delay, int processor) {
        long deadline = Clock.after(now, delay);
        pending.put(task, deadline);
        Runnable action = () -> {
            assertThat(pending.remove(task)).as("the deadline in force").isEqualTo(deadline);
            assertThat(now).as("the time of firing").isGreaterThanOrEqualTo(deadline);
            fired++;
        };
        timers.set(task, deadline, action, now, processor);
    }

    private void cancel(Task task) {
        task.cancelTimer();
        pending.remove(task);
    }

    private void advance(long nanos) {
        assertThat(timers.earliest()).as("the end of the watch").isLessThanOrEqualTo(earliestPending());
        now += nanos;
        while (timers.earliest() <= now) {
            for (Processor processor : processors.all()) {
                int count = processor.timers.takeDue(now, batch, batch.length);
                for (int i = 0; i < count; i++) {
                    Timers.fire(batch[i], now);
                }
            }
        }
        assertThat(earliestPending()).as("the earliest unfired deadline").isGreaterThan(now);
    }

    private long earliestPending() {
        return pending.values().stream().min(Long::compare).orElse(Clock.NEVER);
    }

    private int entries() {
        return Arrays.stream(processors.all())
                .mapToInt(processor -> processor.timers.size())
                .sum();
    }
}
