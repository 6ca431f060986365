package dev.gmp.agent.manage;

import dev.gmp.cli.wire.Activity;
import dev.gmp.scheduler.Machine;
import dev.gmp.scheduler.Snapshot;
import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Snapshot.MachineView;
import dev.gmp.scheduler.Snapshot.ProcessorView;
import dev.gmp.scheduler.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A virtual thread that is on an M.
 *
 * @param hog whether it has lost its P for computing, or has kept one from one snapshot to the next: a hog that delays
 *     nobody is not preempted
 */
record Mounted(Thread thread, Task task, MachineView machine, boolean hog) {
    /** Those that are mounted {@code now}; {@code before} is several slices older. */
    static List<Mounted> find(Snapshot before, Snapshot now) {
        Map<Integer, MachineView> views = new HashMap<>();
        now.machines().forEach(view -> views.put(view.id(), view));
        List<Mounted> found = new ArrayList<>();
        for (Thread carrier : AllThreads.platformThreads()) {
            if (carrier instanceof Machine machine) {
                MachineView view = views.get(machine.id());
                Task task = machine.task();
                Thread thread = task == null ? null : task.thread();
                if (view != null && task != null && thread != null && view.task() == task.id()) {
                    boolean hog = view.state() == MachineState.HOG || ranThroughout(view, before, now);
                    found.add(new Mounted(thread, task, view, hog));
                }
            }
        }
        return found;
    }

    /** What a thread does; {@code mounted} is null if it is on no M. */
    static Activity activity(Thread thread, @Nullable Mounted mounted) {
        return switch (thread.getState()) {
            case BLOCKED -> Activity.MONITOR;
            case WAITING -> Activity.WAITING;
            case TIMED_WAITING -> Activity.TIMED_WAITING;
            case NEW, RUNNABLE, TERMINATED -> mounted == null ? Activity.RUNNABLE : mounted.whileRunnable();
        };
    }

    boolean blocksItsCarrier() {
        return machine.state() == MachineState.BLOCKED;
    }

    private Activity whileRunnable() {
        if (blocksItsCarrier()) {
            return Activity.NATIVE;
        }
        return hog ? Activity.HOG : Activity.RUNNING;
    }

    private static boolean ranThroughout(MachineView machine, Snapshot before, Snapshot now) {
        int id = machine.processor();
        if (id < 0
                || id >= Math.min(before.processors().size(), now.processors().size())) {
            return false;
        }
        ProcessorView earlier = before.processors().get(id);
        return earlier.machine() == machine.id()
                && earlier.ticks() == now.processors().get(id).ticks();
    }
}
