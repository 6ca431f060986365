package dev.gmp.agent.runtime;

import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Live threads, in place of their entries in a hash set. One thread fills it, once; any thread removes. It leaves its
 * set when it has been sealed and all its threads have ended.
 */
final class ThreadChunk {
    /** One long-lived thread can keep a whole chunk. */
    private static final int SIZE = 32;

    final Set<ThreadChunk> siblings;
    private final @Nullable Thread[] threads = new Thread[SIZE];
    private final int hash;

    // The filler's.
    private int filled;
    private int removedByFiller;

    /** Slots that are not yet accounted for, and one for the seal. */
    private final AtomicInteger unreleased = new AtomicInteger(SIZE + 1);

    ThreadChunk(Set<ThreadChunk> siblings, Thread first) {
        this.siblings = siblings;
        hash = Long.hashCode(first.threadId() * 0x9E3779B97F4A7C15L);
    }

    boolean isFull() {
        return filled == SIZE;
    }

    void add(Thread thread, VirtualTask task) {
        task.chunk = this;
        task.slot = (byte) filled;
        threads[filled++] = thread;
    }

    /** For any thread. It ends with a fence. */
    void remove(VirtualTask task) {
        clear(task);
        release(1);
    }

    /** By the filler, before it seals the chunk. */
    void removeOwn(VirtualTask task) {
        clear(task);
        removedByFiller++;
    }

    /** By the filler, which will add no more. */
    void seal() {
        release(SIZE - filled + removedByFiller + 1);
    }

    boolean isEmpty() {
        for (Thread thread : threads) {
            if (thread != null) {
                return false;
            }
        }
        return true;
    }

    Stream<Thread> threads() {
        return Arrays.stream(threads).filter(Objects::nonNull);
    }

    private void clear(VirtualTask task) {
        task.chunk = null;
        threads[task.slot] = null;
    }

    private void release(int slots) {
        if (unreleased.addAndGet(-slots) == 0) {
            siblings.remove(this);
        }
    }

    /** An identity hash would cost a call into the JVM. */
    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }
}
