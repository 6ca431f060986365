package dev.gmp.jfr;

import dev.gmp.scheduler.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** A census of the Gs that are blocked now: their blocks have not ended, so no other event tells of them. */
final class StillBlocked {
    /** Stacks taken for each reason, however many threads there are. */
    private static final int SAMPLE_SIZE = 200;

    /** A uniform sample of the tasks that were offered. */
    private static final class Reservoir {
        final List<Task> kept = new ArrayList<>();
        int offered;

        void offer(Task task) {
            offered++;
            if (kept.size() < SAMPLE_SIZE) {
                kept.add(task);
                return;
            }
            int slot = ThreadLocalRandom.current().nextInt(offered);
            if (slot < SAMPLE_SIZE) {
                kept.set(slot, task);
            }
        }
    }

    private final JfrTracer tracer;
    private final Map<String, Reservoir> byReason = new HashMap<>();

    StillBlocked(JfrTracer tracer) {
        this.tracer = tracer;
    }

    void count(Task task) {
        TaskTrace trace = tracer.existingTrace(task);
        String reason = trace == null ? null : trace.blockedReason();
        if (reason != null || isWaiting(task)) {
            byReason.computeIfAbsent(Objects.requireNonNullElse(reason, Words.UNKNOWN), unused -> new Reservoir())
                    .offer(task);
        }
    }

    void commit() {
        byReason.forEach((reason, sample) -> {
            float weight = (float) sample.offered / sample.kept.size();
            sample.kept.forEach(task -> commit(task, reason, weight));
        });
    }

    private void commit(Task task, String reason, float weight) {
        Thread thread = task.thread();
        if (thread == null) {
            return;
        }
        long since = blockedAt(task);
        TaskEvents.StillBlocked event = new TaskEvents.StillBlocked();
        event.stack = StackText.of(thread);
        // A thread that has moved on meanwhile has the stack of something else.
        if (blockedAt(task) == since && (isWaiting(task) || reason.equals(Words.SYSCALL))) {
            event.g = task.id();
            event.thread = thread;
            event.reason = reason;
            event.blocked = Math.max(0, System.nanoTime() - since);
            event.weight = weight;
            event.commit();
        }
    }

    private long blockedAt(Task task) {
        TaskTrace trace = tracer.existingTrace(task);
        return trace == null || trace.blockedReason() == null ? task.sinceNanos() : trace.blockedAtNanos();
    }

    private static boolean isWaiting(Task task) {
        Thread thread = task.thread();
        Thread.State state = thread == null ? Thread.State.TERMINATED : thread.getState();
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING || state == Thread.State.BLOCKED;
    }
}
