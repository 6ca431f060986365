package dev.gmp.jfr;

import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** The events that one M has begun and not yet written. Only that M calls it, but for {@link #retaken}. */
final class MachineTrace {
    private static final AtomicReferenceFieldUpdater<MachineTrace, TaskEvents.@Nullable Start> RUN =
            AtomicReferenceFieldUpdater.newUpdater(MachineTrace.class, TaskEvents.Start.class, "run");

    /** An M can keep this object from one spell of tracing to the next. */
    final int session;

    final BlockSampler sampler;

    private final int m;

    /** The run of the mounted G. Sysmon replaces it when it retakes the P. */
    private volatile TaskEvents.@Nullable Start run;

    private MachineEvents.@Nullable MachineEvent spinOrPark;

    MachineTrace(int session, int m) {
        this.session = session;
        this.m = m;
        this.sampler = new BlockSampler(m, System.nanoTime());
    }

    void taskStarted(Task task, Machine on) {
        endSpinOrPark();
        TaskEvents.Start event = new TaskEvents.Start();
        event.locate(task.id(), on.processorId(), m);
        event.thread = task.thread();
        event.begin();
        run = event;
        // Either sysmon's retake finds this run, or this finds the retake.
        if (on.processorId() < 0) {
            event.p = -1;
        }
    }

    /** Returns the run that ended, if one was seen to begin. */
    TaskEvents.@Nullable Start endRun(String until) {
        TaskEvents.Start ended = RUN.getAndSet(this, null);
        if (ended != null) {
            ended.until = until;
            ended.commit();
            TaskEvents.Start earlier = ended.beforeRetake;
            if (earlier != null) {
                earlier.until = Words.RETAKE;
                earlier.commit();
            }
        }
        return ended;
    }

    /** Splits the current run, if there is one, so that each part is on one P or on none. */
    void processorChanged(String how, int p) {
        TaskEvents.Start ended = run == null ? null : endRun(how);
        if (ended != null) {
            run = continuation(ended, p);
        }
    }

    /** On sysmon. */
    void retaken(int p) {
        TaskEvents.Start ended = run;
        if (ended != null && ended.p == p) {
            ended.end();
            TaskEvents.Start next = continuation(ended, -1);
            next.beforeRetake = ended;
            RUN.compareAndSet(this, ended, next);
        }
    }

    void begin(MachineEvents.MachineEvent event, int p) {
        endSpinOrPark();
        event.m = m;
        event.p = p;
        event.begin();
        spinOrPark = event;
    }

    void commit(MachineEvents.MachineEvent event, int p) {
        endSpinOrPark();
        event.m = m;
        event.p = p;
        event.commit();
    }

    private void endSpinOrPark() {
        MachineEvents.MachineEvent ended = spinOrPark;
        if (ended != null) {
            spinOrPark = null;
            ended.commit();
        }
    }

    private TaskEvents.Start continuation(TaskEvents.Start ended, int p) {
        TaskEvents.Start next = new TaskEvents.Start();
        next.locate(ended.g, p, m);
        next.thread = ended.thread;
        next.continued = true;
        next.begin();
        return next;
    }
}
