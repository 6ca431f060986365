package dev.gmp.scheduler;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * All the Ps, and which are idle. A P is never destroyed: one beyond the current count is just never acquired again,
 * and its Gs and timers are taken over like those of any idle P. So a resize moves nothing and can lose nothing.
 */
final class Processors extends Padded {
    /** A bit of {@link #count}, so that an explicit setting always wins a race with the CPU limit. */
    private static final int FOLLOWING = 1 << 30;

    private final IdSet idle = new IdSet(Settings.MOST);
    private final AtomicInteger held = new AtomicInteger();
    private final AtomicReference<Processor[]> all = new AtomicReference<>(new Processor[0]);
    private final AtomicInteger count = new AtomicInteger();
    private final int queueCapacity;
    private final Stranded unlisted;

    Processors(int queueCapacity, Stranded unlisted) {
        this.queueCapacity = queueCapacity;
        this.unlisted = unlisted;
    }

    /** Every P that there has ever been, by id. */
    Processor[] all() {
        return all.getAcquire();
    }

    int count() {
        return count.get() & ~FOLLOWING;
    }

    boolean followsLimit() {
        return (count.get() & FOLLOWING) != 0;
    }

    /** Sets the count for good. Returns the count before. */
    int resize(int newCount) {
        grow(newCount);
        return count.getAndSet(newCount) & ~FOLLOWING;
    }

    /** Sets the count, unless {@link #resize} ever has. Returns the count before, or 0 if it did not. */
    int follow(int limit) {
        int before = count.get();
        if (before != 0 && (before & FOLLOWING) == 0) {
            return 0;
        }
        grow(limit);
        return count.compareAndSet(before, limit | FOLLOWING) ? before & ~FOLLOWING : 0;
    }

    private void grow(int newCount) {
        // A spare keeps timers moving while the only P's set is in use.
        int needed = Math.max(newCount, 2);
        for (Processor[] before = all(); before.length < needed; before = all()) {
            Processor[] after = Arrays.copyOf(before, needed);
            for (int id = before.length; id < needed; id++) {
                after[id] = new Processor(id, queueCapacity, unlisted);
            }
            Stack.reserve();
            if (all.compareAndSet(before, after)) {
                for (int id = before.length; id < needed; id++) {
                    idle.add(id);
                }
            }
        }
    }

    boolean isSurplus(Processor processor) {
        return processor.id >= count();
    }

    boolean anyIdle() {
        return idle.lowestBelow(count()) >= 0;
    }

    int heldCount() {
        return held.get();
    }

    @Nullable
    Processor takeIdle() {
        int id = idle.takeBelow(count());
        return id < 0 ? null : all()[id];
    }

    /** Counts a P from {@link #takeIdle} as held. */
    void countHeld() {
        held.incrementAndGet();
    }

    /** Says whether it was the last one held. */
    boolean putIdle(Processor processor) {
        processor.machine = null;
        idle.add(processor.id);
        return held.decrementAndGet() == 0;
    }

    boolean anyHasSpareWork() {
        for (Processor processor : all()) {
            if (processor.hasSpareWork()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the M of a P other than {@code except} has looked for events since the given time. */
    boolean anyLookedSince(long time, @Nullable Processor except) {
        for (Processor processor : all()) {
            if (processor != except && processor.machine != null && processor.lookedAt >= time) {
                return true;
            }
        }
        return false;
    }
}
