package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Task;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The scheduler in place, for the parts of the agent that watch and steer it. */
public final class Installation {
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
}
