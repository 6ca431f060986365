package dev.gmp.agent.runtime;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.internal.vm.Continuation;

/**
 * The live virtual threads that carriers have started outside any executor, for thread dumps. The JDK keeps them in one
 * hash set that every start and every end changes; here each carrier fills chunks of its own.
 */
final class Tracking {
    /** A set for each carrier id, which outlives the carrier. */
    private final Map<Integer, Set<ThreadChunk>> chunksByCarrier = new ConcurrentHashMap<>();

    /** False if the JDK must track the thread itself. */
    boolean add(Thread thread) {
        Carrier carrier = Jdk.currentCarrier();
        VirtualTask task = Jdk.taskOf(thread);
        if (carrier == null || task == null) {
            return false;
        }
        ThreadChunk chunk = carrier.chunk;
        if (chunk == null || chunk.isFull()) {
            // The sets have monitors, on which JDK 25 could move this thread to another carrier.
            Continuation.pin();
            try {
                chunk = new ThreadChunk(chunk == null ? chunksOf(carrier) : chunk.siblings, thread);
                chunk.siblings.add(chunk);
                carrier.replaceChunk(chunk);
            } finally {
                Continuation.unpin();
            }
        }
        chunk.add(thread, task);
        return true;
    }

    private Set<ThreadChunk> chunksOf(Carrier carrier) {
        Set<ThreadChunk> fresh = ConcurrentHashMap.newKeySet();
        return Objects.requireNonNullElse(chunksByCarrier.putIfAbsent(carrier.id(), fresh), fresh);
    }

    /** False if the JDK tracks the thread. */
    boolean remove(Thread thread) {
        VirtualTask task = Jdk.taskOf(thread);
        ThreadChunk chunk = task == null ? null : task.chunk;
        if (task == null || chunk == null) {
            return false;
        }
        Carrier carrier = Jdk.currentCarrier();
        if (carrier != null && chunk.equals(carrier.chunk)) {
            chunk.removeOwn(task);
        } else {
            chunk.remove(task);
        }
        return true;
    }

    Stream<Thread> threads() {
        return chunksByCarrier.values().stream()
                .flatMap(Set::stream)
                .flatMap(ThreadChunk::threads)
                .filter(Thread::isAlive);
    }
}
