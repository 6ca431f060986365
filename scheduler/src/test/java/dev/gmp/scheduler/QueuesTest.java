package dev.gmp.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The run queue and the global queue against a plain deque. */
class QueuesTest {
    private static final int STEPS = 3000;

    private final Deque<Task> model = new ArrayDeque<>();
    private final Task[] batch = new Task[32];

    @Seeded
    void theRingIsABoundedFifoQueue(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int capacity = 2 << random.nextInt(4);
        RunQueue queue = new RunQueue(capacity);
        for (int step = 0; step < STEPS; step++) {
            switch (random.nextInt(8)) {
                case 0 -> assertThat(queue.poll()).isSameAs(model.poll());
                case 1 -> {
                    int most = random.nextInt(capacity);
                    int count = queue.takeHalf(batch, most);
                    assertThat(count).isEqualTo(Math.min(most, (model.size() + 1) / 2));
                    assertOldest(count);
                }
                case 2 -> assertThat(queue.peek()).isSameAs(model.peek());
                default -> {
                    Task task = new Job();
                    assertThat(queue.offer(task)).isEqualTo(model.size() < capacity && model.add(task));
                }
            }
            assertThat(queue.size()).isEqualTo(model.size());
            assertThat(queue.room()).isEqualTo(capacity - model.size());
        }
    }

    /** A busy P gets through 2^31 Gs in minutes. */
    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE - 5, -5})
    void theRingOutlivesTheOverflowOfItsCounters(int start) throws ReflectiveOperationException {
        RunQueue queue = new RunQueue(4);
        for (String end : List.of("head", "tail")) {
            var counter = RunQueue.class.getDeclaredField(end);
            counter.setAccessible(true);
            counter.setInt(queue, start);
        }
        for (int round = 0; round < 5; round++) {
            for (Task task = new Job(); queue.offer(task); task = new Job()) {
                assertThat(model).hasSizeLessThan(4);
                model.add(task);
            }
            assertThat(queue.size()).isEqualTo(4);
            assertThat(queue.takeHalf(batch, 4)).isEqualTo(2);
            assertOldest(2);
            assertThat(queue.poll()).isSameAs(model.poll());
        }
    }

    @Test
    void runnextHoldsOneGApartFromTheRing() {
        RunQueue queue = new RunQueue(4);
        Task first = new Job();
        Task second = new Job();
        assertThat(queue.offerNext(first)).isTrue();
        assertThat(queue.offerNext(second)).isFalse();
        assertThat(queue.takeNext(second)).isFalse();
        assertThat(queue.poll()).isNull();
        assertThat(queue.sizeWithNext()).isOne();
        assertThat(queue.pollNext()).isSameAs(first);
        assertThat(queue.pollNext()).isNull();
    }

    @Seeded
    void theGlobalQueueIsAnUnboundedFifoQueue(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GlobalQueue queue = new GlobalQueue(random.nextInt(1, 9));
        for (int step = 0; step < STEPS; step++) {
            switch (random.nextInt(5)) {
                case 0 -> {
                    model.add(new Job());
                    queue.add(model.getLast());
                }
                case 1 -> {
                    Task[] some = Job.many(random.nextInt(2, 14), job -> {}).toArray(Task[]::new);
                    queue.addAll(some, 1, some.length - 1);
                    model.addAll(Arrays.asList(some).subList(1, some.length - 1));
                }
                case 2 -> assertThat(queue.peek()).isIn(model.peek(), null);
                default -> {
                    int most = random.nextInt(1, 12);
                    int count = queue.take(batch, most);
                    assertThat(count).isBetween(Math.min(1, model.size()), most);
                    assertOldest(count);
                }
            }
            assertThat(queue.size()).isEqualTo(model.size());
            assertThat(queue.isEmpty()).isEqualTo(model.isEmpty());
        }
    }

    private void assertOldest(int count) {
        for (int i = 0; i < count; i++) {
            assertThat(batch[i]).isSameAs(model.remove());
        }
    }
}
