package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Tracer;
import org.jspecify.annotations.Nullable;

/** An M that carries virtual threads. Only it, and the thread mounted on it, use its fields. */
final class Carrier extends Machine {
    /** As in Go. Ids stay unique, but no longer rise in the order of creation across carriers. */
    private static final int IDS_AT_A_TIME = 256;

    final MonitorWaiters monitorWaiters = new MonitorWaiters(this);

    /** Where the threads that start here are tracked. */
    @Nullable
    ThreadChunk chunk;

    /** Why the mounted thread is about to park, if a hook knows. */
    Tracer.@Nullable Stop parkingFor;

    /** The {@code nanoTime} at which the mounted thread began its latest timed park. */
    long parkedAt;

    /** On JDK 21: the timeout of the park that the mounted thread has begun. */
    long parkNanos;

    /** Whether the thread that has just unmounted is in {@code Object.wait}. */
    boolean stoppedInWait;

    /** The id of the thread that last ended here. */
    long endedId;

    private long nextId;
    private long lastId = -1;

    Carrier(Scheduler scheduler, int id) {
        super(scheduler, id);
    }

    /** Only a trace needs the reason, and storing it costs the collector's write barrier. */
    void expectPark(Tracer.@Nullable Stop reason) {
        if (scheduler().tracer() != null) {
            parkingFor = reason;
        }
    }

    long nextThreadId(long counterAddress) {
        if (nextId > lastId) {
            nextId = Jdk.UNSAFE.getAndAddLong(null, counterAddress, IDS_AT_A_TIME);
            lastId = nextId + IDS_AT_A_TIME - 1;
        }
        return nextId++;
    }

    @Override
    protected void pause(long nanos) {
        Jdk.UNSAFE.park(false, nanos);
    }

    @Override
    protected void exiting() {
        replaceChunk(null);
    }

    void replaceChunk(@Nullable ThreadChunk fresh) {
        ThreadChunk old = chunk;
        chunk = fresh;
        if (old != null) {
            old.seal();
        }
    }
}
