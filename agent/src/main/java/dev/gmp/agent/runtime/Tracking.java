package dev.gmp.agent.runtime;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import jdk.internal.vm.Continuation;
import org.jspecify.annotations.Nullable;

/**
 * The live virtual threads that carriers have started outside any executor, for thread dumps. The JDK keeps them in one
 * hash set that every start and every end changes; here each carrier fills chunks of its own.
 */
final class Tracking {
    /** One long-lived thread can keep a whole chunk. */
    private static final int CHUNK = 32;

    /** A set for each carrier id, which outlives the carrier. */
    private final Map<Integer, Set<Chunk>> chunksByCarrier = new ConcurrentHashMap<>();

    /** False if the JDK must track the thread itself. */
    boolean add(Thread thread) {
        Carrier carrier = Jdk.currentCarrier();
        VirtualTask task = Jdk.taskOf(thread);
        if (carrier == null || task == null) {
            return false;
        }
        Chunk chunk = carrier.chunk;
        if (chunk == null || chunk.filled == CHUNK) {
            // The sets have monitors, on which JDK 25 could move this thread to another carrier.
            Continuation.pin();
            try {
                chunk = new Chunk(chunk == null ? chunksOf(carrier) : chunk.siblings, thread.threadId());
                chunk.siblings.add(chunk);
            } finally {
                Continuation.unpin();
            }
            carrier.chunk = chunk;
        }
        task.chunk = chunk;
        task.slot = (byte) chunk.filled;
        chunk.threads[chunk.filled++] = thread;
        return true;
    }

    private Set<Chunk> chunksOf(Carrier carrier) {
        Set<Chunk> fresh = ConcurrentHashMap.newKeySet();
        return Objects.requireNonNullElse(chunksByCarrier.putIfAbsent(carrier.id(), fresh), fresh);
    }

    /** False if the JDK tracks the thread. */
    boolean remove(Thread thread) {
        VirtualTask task = Jdk.taskOf(thread);
        Chunk chunk = task == null ? null : task.chunk;
        if (task == null || chunk == null) {
            return false;
        }
        task.chunk = null;
        chunk.threads[task.slot] = null;
        chunk.release(1);
        return true;
    }

    Stream<Thread> threads() {
        return chunksByCarrier.values().stream()
                .flatMap(Set::stream)
                .flatMap(chunk -> Arrays.stream(chunk.threads))
                .filter(Objects::nonNull)
                .filter(Thread::isAlive);
    }

    /** Filled once, by one carrier, and dropped when all its threads have ended. */
    static final class Chunk {
        private final Set<Chunk> siblings;
        private final @Nullable Thread[] threads = new Thread[CHUNK];
        private final int hash;
        private int filled;

        private final AtomicInteger unreleased = new AtomicInteger(CHUNK);

        private Chunk(Set<Chunk> siblings, long firstThreadId) {
            this.siblings = siblings;
            hash = Long.hashCode(firstThreadId / CHUNK * 0x9E3779B97F4A7C15L);
        }

        /** Its carrier will fill it no further. */
        void seal() {
            if (filled < CHUNK) {
                release(CHUNK - filled);
            }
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
}
