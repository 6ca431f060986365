package dev.gmp.scheduler;

import java.util.Arrays;
import java.util.stream.LongStream;

/** The Gs that one actor has taken from a queue, in order. */
final class Haul {
    private static final int MOST = 16;

    private final Task[] batch = new Task[MOST];
    private final long[] ids = new long[MOST];
    private int size;

    static Task[] tokens(int count) {
        Task[] tokens = new Task[count];
        Arrays.setAll(tokens, Token::new);
        return tokens;
    }

    /** "each once" if the hauls hold the tokens from 0 to just below {@code count}, and otherwise what they hold. */
    static String audit(int count, Haul... hauls) {
        long[] all = Arrays.stream(hauls).flatMapToLong(Haul::ids).sorted().toArray();
        return Arrays.equals(all, LongStream.range(0, count).toArray()) ? "each once" : Arrays.toString(all);
    }

    void add(Task task) {
        if (task != null) {
            ids[size++] = task.id();
        }
    }

    void takeHalf(RunQueue queue) {
        keep(queue.takeHalf(batch, MOST));
    }

    boolean take(GlobalQueue queue, int most) {
        return keep(queue.take(batch, most));
    }

    Haul drain(RunQueue queue) {
        add(queue.pollNext());
        for (Task task; (task = queue.poll()) != null; ) {
            add(task);
        }
        return this;
    }

    /** Stops when the queue says that it is empty, so that a G which it hides counts as lost. */
    Haul drain(GlobalQueue queue) {
        boolean more = true;
        while (more) {
            more = !queue.isEmpty() && take(queue, MOST);
        }
        return this;
    }

    int size() {
        return size;
    }

    /** Whether the tokens from {@code from} to just below {@code to} came in the order of their numbers. */
    boolean isInOrder(int from, int to) {
        long[] some = ids().filter(id -> id >= from && id < to).toArray();
        return Arrays.equals(some, Arrays.stream(some).sorted().toArray());
    }

    private LongStream ids() {
        return Arrays.stream(ids, 0, size);
    }

    private boolean keep(int count) {
        for (int i = 0; i < count; i++) {
            ids[size++] = batch[i] == null ? -1 : batch[i].id();
        }
        return count > 0;
    }
}
