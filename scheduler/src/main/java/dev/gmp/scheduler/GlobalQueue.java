package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * An unbounded FIFO queue for many producers and consumers, in linked segments.
 *
 * <p>Nobody ever waits for anybody, because a producer may be a demoted hog that the kernel will not run again for a
 * long time. A producer claims slots and then fills them; a consumer that reaches a slot first spoils it, and the
 * producer claims another.
 */
final class GlobalQueue extends Padded {
    private static final VarHandle HEAD = Fields.handle(MethodHandles.lookup(), "head", Segment.class);
    private static final VarHandle TAIL = Fields.handle(MethodHandles.lookup(), "tail", Segment.class);
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final Object SPOILED = new Object();

    private final int segmentSize;
    private volatile Segment head;
    private volatile Segment tail;

    GlobalQueue(int segmentSize) {
        this.segmentSize = segmentSize;
        head = tail = new Segment(segmentSize, 0);
    }

    void add(Task task) {
        while (true) {
            Segment segment = writable();
            int slot = segment.claim(1);
            if (slot < segmentSize && segment.fill(slot, task) == null) {
                return;
            }
        }
    }

    void addAll(@Nullable Task[] batch, int from, int to) {
        int added = from;
        while (added < to) {
            Segment segment = writable();
            int wanted = to - added;
            int first = segment.claim(wanted);
            for (int slot = first; slot < Math.min(first + wanted, segmentSize); slot++) {
                if (segment.fill(slot, batch[added]) == null) {
                    added++;
                }
            }
        }
    }

    /** Moves up to {@code most} of the oldest Gs into {@code batch}; none only if the queue was empty. */
    int take(@Nullable Task[] batch, int most) {
        while (true) {
            Segment segment = head;
            int first = segment.taken;
            int count = Math.min(most, Math.min(segment.claimed, segmentSize) - first);
            if (count <= 0) {
                Segment following = segment.next;
                if (first < segmentSize || following == null) {
                    return 0;
                }
                HEAD.compareAndSet(this, segment, following);
            } else if (segment.take(first, count) && (count = empty(segment, first, count, batch)) > 0) {
                return count;
            }
        }
    }

    boolean isEmpty() {
        Segment segment = head;
        return segment.taken >= Math.min(segment.claimed, segmentSize) && segment.next == null;
    }

    long size() {
        Segment first = head;
        long taken = first.base + first.taken;
        Segment last = tail;
        return Math.max(0, last.base + Math.min(last.claimed, segmentSize) - taken);
    }

    /** The oldest G, if it can be seen; it may have left by the time that it is returned. */
    @Nullable
    Task peek() {
        Segment segment = head;
        int first = segment.taken;
        return first < segmentSize && segment.slots[first] instanceof Task task ? task : null;
    }

    private static int empty(Segment segment, int first, int count, @Nullable Task[] batch) {
        int found = 0;
        for (int slot = first; slot < first + count; slot++) {
            Object task = SLOT.getAcquire(segment.slots, slot);
            if (task == null) {
                task = segment.fill(slot, SPOILED);
            }
            if (task != null) {
                // A dead segment in the old generation would otherwise keep its successors' Gs alive.
                segment.slots[slot] = null;
                batch[found++] = (Task) task;
            }
        }
        return found;
    }

    private Segment writable() {
        Segment segment = tail;
        while (segment.claimed >= segmentSize) {
            TAIL.compareAndSet(this, segment, segment.nextOrNew());
            segment = tail;
        }
        return segment;
    }

    /** The producers' counter, a cache line away from the consumers'. */
    @SuppressWarnings("UnusedVariable") // padding
    private static class ProducerEnd extends Padded {
        private static final VarHandle CLAIMED = Fields.handle(MethodHandles.lookup(), "claimed", int.class);

        /** May pass the segment's size. */
        volatile int claimed;

        int gap;

        final int claim(int count) {
            return (int) CLAIMED.getAndAdd(this, count);
        }
    }

    @SuppressWarnings("UnusedVariable") // padding
    private static class Gap extends ProducerEnd {
        long gap1;
        long gap2;
        long gap3;
        long gap4;
        long gap5;
        long gap6;
        long gap7;
    }

    private static final class Segment extends Gap {
        private static final VarHandle TAKEN = Fields.handle(MethodHandles.lookup(), "taken", int.class);
        private static final VarHandle NEXT = Fields.handle(MethodHandles.lookup(), "next", Segment.class);

        final @Nullable Object[] slots;

        /** Slots in all earlier segments. */
        final long base;

        volatile int taken;
        volatile @Nullable Segment next;

        Segment(int size, long base) {
            slots = new Object[size];
            this.base = base;
        }

        /** Fills the slot if it is empty, and otherwise returns what is there. */
        @Nullable
        Object fill(int slot, @Nullable Object value) {
            return SLOT.compareAndExchange(slots, slot, (Object) null, value);
        }

        boolean take(int first, int count) {
            return TAKEN.compareAndSet(this, first, first + count);
        }

        Segment nextOrNew() {
            Segment following;
            while ((following = next) == null) {
                NEXT.compareAndSet(this, (Segment) null, new Segment(slots.length, base + slots.length));
            }
            return following;
        }
    }
}
