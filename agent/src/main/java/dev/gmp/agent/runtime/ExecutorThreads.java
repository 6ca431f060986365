package dev.gmp.agent.runtime;

import java.lang.invoke.VarHandle;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live threads of a thread-per-task executor. Most executors have one submitter, an acceptor or a request that fans
 * out, so the first to submit fills chunks. Any other uses the JDK's hash set, which spreads many submitters well.
 *
 * <p>The executor adds or removes and then reads its state, while a shutdown writes the state and then looks here. So
 * both changes end with a fence.
 */
final class ExecutorThreads extends AbstractSet<Thread> {
    private final Set<Thread> others;
    private final Set<ThreadChunk> sealed = ConcurrentHashMap.newKeySet();
    private final AtomicLong fillerId = new AtomicLong();

    /** Replaced only once it is among the sealed ones, so read it before them. */
    private volatile @Nullable ThreadChunk filling;

    ExecutorThreads(Set<Thread> others) {
        this.others = others;
    }

    @Override
    public boolean add(Thread thread) {
        VirtualTask task = Jdk.taskOf(thread);
        if (task == null || task.chunk != null || Jdk.state(thread) != Jdk.NEW || !isFiller()) {
            return others.add(thread);
        }
        ThreadChunk chunk = filling;
        if (chunk == null || chunk.isFull()) {
            chunk = replace(chunk, new ThreadChunk(sealed, thread));
        }
        chunk.add(thread, task);
        VarHandle.fullFence();
        return true;
    }

    private boolean isFiller() {
        long id = Thread.currentThread().threadId();
        long filler = fillerId.get();
        return filler == id || (filler == 0 && fillerId.compareAndSet(0, id));
    }

    /** A shutdown may find the old chunk still in the set, but then the caller's thread has yet to end and look again. */
    private ThreadChunk replace(@Nullable ThreadChunk full, ThreadChunk fresh) {
        if (full != null) {
            sealed.add(full);
        }
        filling = fresh;
        if (full != null) {
            full.seal();
        }
        return fresh;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // this executor's own set
    public boolean remove(Object thread) {
        VirtualTask task = Jdk.taskOf((Thread) thread);
        ThreadChunk chunk = task == null ? null : task.chunk;
        if (task == null || chunk == null || chunk.siblings != sealed) {
            return others.remove(thread);
        }
        chunk.remove(task);
        return true;
    }

    @Override
    public boolean isEmpty() {
        ThreadChunk last = filling;
        return sealed.isEmpty() && others.isEmpty() && (last == null || last.isEmpty());
    }

    @Override
    public Stream<Thread> stream() {
        ThreadChunk last = filling;
        Stream<ThreadChunk> chunks =
                Stream.concat(sealed.stream().filter(chunk -> !chunk.equals(last)), Stream.ofNullable(last));
        return Stream.concat(others.stream(), chunks.flatMap(ThreadChunk::threads));
    }

    @Override
    public Iterator<Thread> iterator() {
        return stream().toList().iterator();
    }

    @Override
    public int size() {
        return (int) stream().count();
    }
}
