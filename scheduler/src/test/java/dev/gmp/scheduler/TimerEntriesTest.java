package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The lane and the heap against a priority queue. */
class TimerEntriesTest {
    private final Queue<Task> model = new PriorityQueue<>(Comparator.comparingLong(task -> task.listedDeadline));

    @Seeded
    void theHeapGivesTheEarliestEntry(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        exercise(new TimerHeap(), random, random.longs(1, 500));
    }

    @Seeded
    void theLaneGivesTheEarliestEntry(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        exercise(new TimerLane(), random, LongStream.iterate(1, time -> time + random.nextInt(3)));
    }

    @Test
    void theLaneRefusesAnEntryThatIsOutOfOrder() {
        TimerLane lane = new TimerLane();
        add(lane, 10);
        assertThat(lane.accepts(9)).isFalse();
        assertThat(lane.accepts(10)).isTrue();
        lane.removeFirst();
        assertThat(lane.accepts(9)).isTrue();
    }

    @Test
    void bothGiveMemoryBackAfterACrowd() {
        for (TimerEntries entries : List.of(new TimerLane(), new TimerHeap())) {
            LongStream.rangeClosed(1, 20_000).forEach(time -> add(entries, time));
            while (!model.isEmpty()) {
                removeFirst(entries);
                entries.shrink();
            }
            assertThat(entries.tasks).hasSizeLessThan(5000).containsOnlyNulls();
        }
    }

    private void exercise(TimerEntries entries, SplittableRandom random, LongStream arrivals) {
        var times = arrivals.iterator();
        for (int step = 0; step < 3000; step++) {
            // It grows and drains by turns, so the lane wraps around at several sizes.
            int addsInHundred = step / 500 % 2 == 0 ? 75 : 35;
            if (random.nextInt(200) == 0) {
                cancelSomeAndPurge(entries, random);
            } else if (model.isEmpty() || random.nextInt(100) < addsInHundred) {
                add(entries, times.nextLong());
            } else {
                removeFirst(entries);
            }
            assertThat(entries.size).isEqualTo(model.size());
            assertThat(entries.firstTime()).isEqualTo(model.isEmpty() ? Clock.NEVER : model.peek().listedDeadline);
        }
    }

    private void cancelSomeAndPurge(TimerEntries entries, SplittableRandom random) {
        List<Task> cancelled =
                model.stream().filter(task -> random.nextInt(4) == 0).toList();
        cancelled.forEach(model::remove);
        cancelled.forEach(Task::cancelTimer);
        entries.purge();
        assertThat(cancelled).allMatch(task -> task.listedDeadline == 0);
        assertThat(Arrays.stream(entries.tasks).filter(task -> task != null)).hasSameSizeAs(model);
    }

    private void add(TimerEntries entries, long time) {
        Task task = new Job();
        task.deadline = time;
        task.listedDeadline = time;
        entries.add(time, task);
        model.add(task);
    }

    private void removeFirst(TimerEntries entries) {
        long earliest = model.element().listedDeadline;
        Task task = entries.removeFirst();
        assertThat(task.listedDeadline).isEqualTo(earliest);
        assertThat(model.remove(task)).isTrue();
    }
}
