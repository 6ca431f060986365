package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A P's runnable Gs: a ring that only the owner fills and anyone may take from, and the runnext slot in front of it.
 *
 * <p>Slots are not cleared, since a thief cannot know that the owner has not filled them again. An ended {@link Task}
 * refers to nothing, so they retain next to nothing.
 */
final class RunQueue extends Padded {
    private static final VarHandle HEAD = Fields.handle(MethodHandles.lookup(), "head", int.class);
    private static final VarHandle TAIL = Fields.handle(MethodHandles.lookup(), "tail", int.class);
    private static final VarHandle NEXT = Fields.handle(MethodHandles.lookup(), "next", Task.class);

    private final Task[] ring;

    /** Advanced by the owner and by thieves (compare-and-set), after they have read the slots. */
    private volatile int head;

    /** Written by the owner only (release), after the slot. */
    private volatile int tail;

    /** Filled by the owner only (release), and only when empty; emptied by anyone (compare-and-set). */
    private volatile @Nullable Task next;

    RunQueue(int capacity) {
        ring = new Task[capacity];
    }

    /** Owner only. False if the slot is taken. */
    boolean offerNext(Task task) {
        if (next != null) {
            return false;
        }
        NEXT.setRelease(this, task);
        return true;
    }

    /** Owner only. False if the ring is full. */
    boolean offer(Task task) {
        int end = tail;
        if (end - head >= ring.length) {
            return false;
        }
        ring[end & (ring.length - 1)] = task;
        TAIL.setRelease(this, end + 1);
        return true;
    }

    @Nullable
    Task pollNext() {
        Task task = next;
        return task != null && takeNext(task) ? task : null;
    }

    boolean takeNext(Task expected) {
        return NEXT.compareAndSet(this, expected, (Task) null);
    }

    /** The oldest G in the ring. */
    @Nullable
    Task poll() {
        for (int first = head; first != tail; first = head) {
            Task task = ring[first & (ring.length - 1)];
            if (HEAD.compareAndSet(this, first, first + 1)) {
                return task;
            }
        }
        return null;
    }

    /**
     * Owner only, and only if there is room. Moves the oldest G of {@code other} to the end of this ring. No call comes
     * between taking the G and publishing it, so a stack overflow cannot lose it.
     */
    void takeOldestOf(RunQueue other) {
        int end = tail;
        Task task = other.poll();
        if (task != null) {
            ring[end & (ring.length - 1)] = task;
            tail = end + 1;
        }
    }

    /** Moves the older half of the ring, rounded up and at most {@code most}, into {@code batch}. */
    int takeHalf(@Nullable Task[] batch, int most) {
        while (true) {
            int first = head;
            int size = tail - first;
            if (size > ring.length) {
                continue; // both ends moved between the two reads
            }
            int count = Math.min(size - size / 2, most);
            for (int i = 0; i < count; i++) {
                batch[i] = ring[(first + i) & (ring.length - 1)];
            }
            if (count == 0 || HEAD.compareAndSet(this, first, first + count)) {
                return count;
            }
        }
    }

    @Nullable
    Task peekNext() {
        return next;
    }

    /** The oldest G in the ring, which may have left by the time that it is returned. */
    @Nullable
    Task peek() {
        int first = head;
        return first == tail ? null : ring[first & (ring.length - 1)];
    }

    /** Gs in the ring. For the owner, an upper bound. */
    int size() {
        int first = head;
        return Math.min(tail - first, ring.length);
    }

    int room() {
        return ring.length - size();
    }

    int sizeWithNext() {
        return size() + (next == null ? 0 : 1);
    }
}
