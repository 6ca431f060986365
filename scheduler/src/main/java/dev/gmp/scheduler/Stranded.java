package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * Gs that could not be queued, or whose timer could not be listed, for lack of stack or heap. Joining this list takes
 * neither. The Ms run them straight from here, since running them may be what frees the heap; running one that
 * only waits for its timer does nothing.
 *
 * <p>The monitor is safe for an M to take: a G holds it only while pinned, and for a few instructions.
 */
final class Stranded {
    /** Written under the monitor. Package-private for {@link Scheduler#submit}, which cannot afford a call. */
    volatile @Nullable Task first;

    synchronized void add(Task task) {
        if (task.nextStranded == null) {
            task.nextStranded = first == null ? task : first;
            first = task;
        }
    }

    synchronized @Nullable Task poll() {
        Task task = first;
        if (task != null) {
            first = task.nextStranded == task ? null : task.nextStranded;
            task.nextStranded = null;
        }
        return task;
    }

    boolean isEmpty() {
        return first == null;
    }
}
