package dev.gmp.agent.manage;

import dev.gmp.agent.runtime.Installation;
import dev.gmp.cli.wire.Activity;
import dev.gmp.cli.wire.Census;
import dev.gmp.cli.wire.Protocol;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.internal.vm.ThreadContainers;
import org.jspecify.annotations.Nullable;

/** Looks at every virtual thread, one at a time, while the service runs on. */
final class CensusTaker {
    /** Keeps the census to some tens of megabytes, whatever the stacks. */
    private static final int MOST_GROUPS = 10_000;

    private static final int MOST_DEADLOCKS = 100;
    private static final long LEAK_AGE_NANOS = 60_000_000_000L;
    private static final long PROGRESS_NANOS = 250_000_000;

    /** A thread that keeps its P this long is a hog, even if nobody waits for it. */
    private static final Duration HOG_WATCH = Duration.ofMillis(100);

    private final Installation installation;
    private final Consumer<Protocol.Progress> progress;
    private final Snapshot start;
    private final long leakAgeNanos;
    private final StackGroups groups;
    private long counted;
    private long lastProgress = System.nanoTime();

    CensusTaker(Installation installation, long leakAgeNanos, Consumer<Protocol.Progress> progress) {
        this.installation = installation;
        this.progress = progress;
        start = installation.scheduler().snapshot();
        // In a young JVM nothing has waited a minute yet.
        this.leakAgeNanos = leakAgeNanos == Protocol.DEFAULT_LEAK_AGE
                ? Math.min(LEAK_AGE_NANOS, start.uptimeNanos() / 4)
                : leakAgeNanos;
        groups = new StackGroups(MOST_GROUPS, this.leakAgeNanos);
    }

    Census take() throws InterruptedException {
        Thread.sleep(HOG_WATCH);
        // First, while what is known of their Ms is fresh.
        Set<Thread> mounted = new HashSet<>();
        for (Mounted each : Mounted.find(start, installation.scheduler().snapshot())) {
            if (mounted.add(each.thread())) {
                count(each.thread(), each);
            }
        }
        AllThreads.forEach(thread -> {
            if (thread.isVirtual() && !mounted.contains(thread)) {
                count(thread, null);
            }
        });
        List<String> notes = new ArrayList<>();
        List<List<Wait>> cycles = Deadlocks.find(notes);
        if (groups.ungrouped() > 0) {
            notes.add(groups.ungrouped() + " threads are in no group, as there are over " + MOST_GROUPS + " stacks");
        }
        if (!ThreadContainers.trackAllThreads()) {
            notes.add("-Djdk.trackAllThreads=false hides parked threads that no executor started; " + start.liveTasks()
                    + " virtual threads are alive");
        }
        return new Census(
                counted,
                leakAgeNanos,
                groups.groups(),
                cycles.size(),
                cycles.stream().limit(MOST_DEADLOCKS).map(Deadlocks::describe).toList(),
                List.copyOf(notes));
    }

    private void count(Thread thread, @Nullable Mounted mounted) {
        Task task = installation.taskOf(thread);
        long now = System.nanoTime();
        long age = task == null ? 0 : Math.max(0, now - task.sinceNanos());
        Activity activity = Mounted.activity(thread, mounted);
        StackTraceElement[] stack = thread.getStackTrace();
        if (thread.isAlive()) {
            groups.add(thread, activity, mounted != null && mounted.blocksItsCarrier(), stack, age);
            counted++;
        }
        if (now - lastProgress > PROGRESS_NANOS) {
            lastProgress = now;
            // Also how the census learns that its caller has gone.
            progress.accept(new Protocol.Progress(counted, Math.max(counted, start.liveTasks())));
        }
    }
}
