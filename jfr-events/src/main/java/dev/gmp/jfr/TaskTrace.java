package dev.gmp.jfr;

import dev.gmp.scheduler.Tracer.Stop;
import dev.gmp.scheduler.Tracer.Wake;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * The events that one G has begun and not yet written. Where it can, the G writes them itself as it resumes, which puts
 * them in its own lane in Mission Control. The scheduler's hand-overs order all fields but {@link #wait}.
 */
final class TaskTrace {
    private static final AtomicReferenceFieldUpdater<TaskTrace, TaskEvents.@Nullable Wait> WAIT =
            AtomicReferenceFieldUpdater.newUpdater(TaskTrace.class, TaskEvents.Wait.class, "wait");

    /** Stands in {@link #wait} while the G runs, so that a repeated wake-up begins nothing. Never written. */
    private static final TaskEvents.Wait RUNNING = new TaskEvents.Yield();

    /** A G can keep this object from one spell of tracing to the next. */
    final int session;

    private final long g;

    /** Null while the G is blocked; wakers race to set it, and the first wins. */
    private volatile TaskEvents.@Nullable Wait wait;

    private TaskEvents.@Nullable Wait endedWait;
    private TaskEvents.@Nullable Block block;
    private TaskEvents.@Nullable Syscall syscall;
    private long blockedAt;
    private long wokenAt;
    private float sampleWeight;
    private boolean resumesInJava;

    TaskTrace(int session, long g) {
        this.session = session;
        this.g = g;
    }

    void created(long by, int p, int m) {
        TaskEvents.Create event = new TaskEvents.Create();
        event.by = by;
        wait = begun(event, p, m);
    }

    void woken(Wake cause, long by, int p, int m) {
        if (wait != null) {
            return;
        }
        TaskEvents.Block ended = block;
        if (ended != null) {
            ended.end();
            wokenAt = System.nanoTime();
        }
        TaskEvents.Unblock event = new TaskEvents.Unblock();
        event.cause = Words.of(cause);
        event.by = by;
        WAIT.compareAndSet(this, null, begun(event, p, m));
    }

    void started(int p, int m, BlockSampler sampler) {
        TaskEvents.Wait ended = WAIT.getAndSet(this, RUNNING);
        if (ended != null && isRealWait(ended)) {
            ended.end();
            ended.nextP = p;
            ended.nextM = m;
            endedWait = ended;
        }
        if (!resumesInJava) {
            commitEnded();
        } else if (block != null) {
            sampleWeight = sampler.weigh(wokenAt - blockedAt, wokenAt);
        }
    }

    void resumed() {
        TaskEvents.Block sampled = sampleWeight > 0 ? block : null;
        if (sampled != null) {
            TaskEvents.BlockSample sample = new TaskEvents.BlockSample();
            sample.g = g;
            sample.reason = sampled.reason;
            sample.blocked = wokenAt - blockedAt;
            sample.weight = sampleWeight;
            sample.commit();
        }
        commitEnded();
    }

    void stopped(Stop reason, int p, int m) {
        commitEnded();
        syscall = null;
        // The JVM itself unmounts a thread at a monitor, and no Java code sees it come back.
        resumesInJava = reason != Stop.MONITOR;
        if (reason == Stop.END) {
            TaskEvents.End event = new TaskEvents.End();
            event.locate(g, p, m);
            event.commit();
        } else if (reason == Stop.YIELD) {
            wait = begun(new TaskEvents.Yield(), p, m);
        } else if (reason == Stop.PREEMPT) {
            wait = begun(new TaskEvents.Preempt(), p, m);
        } else {
            TaskEvents.Block event = new TaskEvents.Block();
            event.reason = Words.of(reason);
            block = begun(event, p, m);
            blockedAt = System.nanoTime();
            WAIT.lazySet(this, null);
        }
    }

    void syscallBegan(int p, int m) {
        blockedAt = System.nanoTime();
        syscall = begun(new TaskEvents.Syscall(), p, m);
    }

    void syscallEnded() {
        TaskEvents.Syscall ended = syscall;
        if (ended != null) {
            syscall = null;
            ended.commit();
        }
    }

    /** Why the G is blocked, or null if it is not or the trace did not see it block. From any thread, so a guess. */
    @Nullable
    String blockedReason() {
        if (syscall != null) {
            return Words.SYSCALL;
        }
        TaskEvents.Block open = wait == null ? block : null;
        return open == null ? null : open.reason;
    }

    boolean isWaiting() {
        TaskEvents.Wait current = wait;
        return current != null && isRealWait(current);
    }

    long blockedAtNanos() {
        return blockedAt;
    }

    @SuppressWarnings("ReferenceEquality") // RUNNING is a marker
    private static boolean isRealWait(TaskEvents.Wait event) {
        return event != RUNNING;
    }

    private void commitEnded() {
        TaskEvents.Block blocked = block;
        TaskEvents.Wait waited = endedWait;
        block = null;
        endedWait = null;
        sampleWeight = 0;
        if (blocked != null) {
            blocked.commit();
        }
        if (waited != null) {
            waited.commit();
        }
    }

    private <T extends TaskEvents.Transition> T begun(T event, int p, int m) {
        event.locate(g, p, m);
        event.begin();
        return event;
    }
}
