package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Task;
import java.util.List;
import java.util.function.Consumer;
import jdk.internal.vm.Continuation;
import org.jspecify.annotations.Nullable;

/** The scheduler in place, for the parts of the agent that watch and steer it. */
public final class Installation {
    /** Each yield gets a G off a demoted carrier, unless it is pinned there. */
    private static final int MOST_YIELDS = 3;

    private final Scheduler scheduler;
    private final Bridge bridge;
    private final List<String> missingPreemptionSteps;

    Installation(Scheduler scheduler, Bridge bridge, List<String> missingPreemptionSteps) {
        this.scheduler = scheduler;
        this.bridge = bridge;
        this.missingPreemptionSteps = List.copyOf(missingPreemptionSteps);
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    /** Null for a thread that this scheduler does not run. */
    public @Nullable Task taskOf(Thread thread) {
        return Jdk.taskOf(thread);
    }

    public boolean netpoll() {
        return bridge.isPolling();
    }

    public List<String> missingPreemptionSteps() {
        return missingPreemptionSteps;
    }

    /** The listener is called once, with the platform {@code MBeanServer}, when somebody next asks for that. */
    public void onPlatformMBeanServer(Consumer<Object> listener) {
        bridge.mBeanServerListener.set(listener);
    }

    /** Pins the current virtual thread to its carrier. Its parks then block that thread and hand its P off. */
    @SuppressWarnings("ThreadPriorityCheck") // this scheduler honours it
    public void lockOsThread() {
        for (int i = 0; i < MOST_YIELDS && ownCarrier().isDemoted(); i++) {
            ownCarrier().leaveAtNextYield();
            Thread.yield();
        }
        Carrier carrier = ownCarrier();
        if (!carrier.isLocked()) {
            Continuation.pin();
        }
        carrier.changeLocks(1);
    }

    public void unlockOsThread() {
        Carrier carrier = ownCarrier();
        if (!carrier.isLocked()) {
            throw new IllegalStateException("This thread is not locked to its OS thread");
        }
        carrier.changeLocks(-1);
        if (!carrier.isLocked()) {
            Continuation.unpin();
        }
    }

    private static Carrier ownCarrier() {
        Carrier carrier = Jdk.currentCarrier();
        if (carrier == null || Jdk.taskOf(Thread.currentThread()) == null) {
            throw new IllegalStateException("Only a virtual thread that gmp runs can be locked to its OS thread");
        }
        return carrier;
    }
}
