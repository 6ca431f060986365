package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Task;
import dev.gmp.scheduler.Tracer;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The G of a virtual thread. To the JDK it is the thread's {@code runContinuation}, and also the {@code Future} of each
 * of its timeouts, so that setting one allocates nothing.
 */
final class VirtualTask extends Task implements Runnable, Future<Void> {
    /** Cleared when it ends, since queues and timers may go on pointing here. */
    private @Nullable Thread thread;

    /** The G that it last exchanged a monitor with; see {@link MonitorWaiters}. */
    @Nullable
    VirtualTask partner;

    /** Where it is tracked, if it is. */
    @Nullable
    ThreadChunk chunk;

    byte slot;

    VirtualTask(Thread thread) {
        this.thread = thread;
    }

    /** Null if the thread is new. */
    Tracer.@Nullable Wake wakeCause() {
        Thread own = thread;
        int state = own == null ? 0 : Jdk.state(own);
        return state == Jdk.STARTED ? null : state == Jdk.UNBLOCKED ? Tracer.Wake.MONITOR : Tracer.Wake.THREAD;
    }

    @Override
    protected void run(Machine machine) {
        Thread own = thread;
        if (own == null) {
            return;
        }
        try {
            Jdk.runContinuation(own);
        } catch (OutOfMemoryError e) {
            wakeInsteadOfTimeout(own, machine);
        }
        Interrupters.awaitThoseOf(own);
        Carrier carrier = (Carrier) machine;
        if (carrier.stoppedInWait) {
            carrier.stoppedInWait = false;
            carrier.monitorWaiters.resumeNotifiedBy(this);
        }
    }

    /** JDK 25 allocates to set a timeout, and loses the thread if it cannot. Parks and waits may end early. */
    private void wakeInsteadOfTimeout(Thread own, Machine machine) {
        if (Jdk.changeState(own, Jdk.TIMED_PARKING, Jdk.UNPARKED)
                || Jdk.changeState(own, Jdk.TIMED_WAITING, Jdk.UNBLOCKED)) {
            machine.scheduler().submit(this, machine, Tracer.Wake.TIMER);
        }
    }

    /** The thread has unmounted in the given state, which it is about to leave. */
    void unmounted(Carrier carrier, int state) {
        Tracer.Stop hint = carrier.parkingFor;
        if (hint != null) {
            carrier.parkingFor = null;
        }
        Tracer.Stop reason = Tracer.Stop.MONITOR;
        if (state == Jdk.PARKING || state == Jdk.TIMED_PARKING) {
            reason = hint != null ? hint : carrier.scheduler().tracer() != null ? whyParked() : Tracer.Stop.PARK;
        } else if (state == Jdk.YIELDING) {
            reason = Tracer.Stop.YIELD;
        } else {
            carrier.stoppedInWait = state == Jdk.WAITING || state == Jdk.TIMED_WAITING;
            if (!carrier.stoppedInWait) {
                Unblocker.needed();
            }
        }
        carrier.taskStopped(this, reason);
        if (!Jdk.MONITORS_UNMOUNT && state == Jdk.TIMED_PARKING) {
            carrier.setTimer(this, carrier.parkedAt, carrier.parkNanos, null);
        }
    }

    /** Latches and semaphores park on a synchronizer too, but only a lock's class is named like one. */
    private Tracer.Stop whyParked() {
        Thread own = thread;
        try {
            return own != null
                            && LockSupport.getBlocker(own) instanceof AbstractOwnableSynchronizer blocker
                            && blocker.getClass().getName().contains("Lock")
                    ? Tracer.Stop.LOCK
                    : Tracer.Stop.PARK;
        } catch (OutOfMemoryError e) {
            return Tracer.Stop.PARK;
        }
    }

    void ended(Carrier carrier) {
        carrier.parkingFor = null;
        carrier.taskStopped(this, Tracer.Stop.END);
        carrier.endedId = id();
        thread = null;
        partner = null;
    }

    @Override
    protected void timedOut(@Nullable Runnable action) {
        Thread own = thread;
        if (action == null) {
            LockSupport.unpark(own);
            return;
        }
        action.run();
        // A carrier that is late to finish one wait can mark the next as notified, and the JDK then ignores its timeout
        // (JDK-8373120).
        if (own != null && Jdk.state(own) == Jdk.BLOCKED) {
            HalfWoken.wake(own);
        }
    }

    @Override
    public long id() {
        Thread own = thread;
        if (own != null) {
            return own.threadId();
        }
        // As it ends, it wakes those who join it.
        Carrier carrier = Jdk.currentCarrier();
        return carrier != null && carrier.task() == this ? carrier.endedId : 0;
    }

    @Override
    public @Nullable Thread thread() {
        return thread;
    }

    @Override
    public void run() {
        throw new IllegalStateException("Only the gmp scheduler can run this thread");
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
        cancelTimer();
        return true;
    }

    @Override
    public boolean isDone() {
        return false;
    }

    @Override
    public boolean isCancelled() {
        return false;
    }

    @Override
    public Void get() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Void get(long timeout, TimeUnit unit) {
        throw new UnsupportedOperationException();
    }
}
