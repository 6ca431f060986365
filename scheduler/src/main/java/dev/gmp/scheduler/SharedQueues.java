package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * The runnable Gs that belong to no P. Those that have never run queue apart from those that were woken, so that a
 * flood of new threads cannot hold up the ones at work.
 */
final class SharedQueues {
    private static final int SEGMENT = 1024;

    final GlobalQueue woken = new GlobalQueue(SEGMENT);
    final GlobalQueue fresh = new GlobalQueue(SEGMENT);
    private final Stranded stranded;

    SharedQueues(Stranded stranded) {
        this.stranded = stranded;
    }

    void add(Task task) {
        add(task, queueFor(task));
    }

    void add(Task task, GlobalQueue queue) {
        try {
            queue.add(task);
        } catch (OutOfMemoryError e) {
            stranded.add(task);
        }
    }

    @SuppressWarnings("NullAway") // the first count slots are filled
    void addAll(@Nullable Task[] batch, int count) {
        int from = 0;
        try {
            while (from < count) {
                GlobalQueue queue = queueFor(batch[from]);
                int to = from + 1;
                while (to < count && queueFor(batch[to]) == queue) {
                    to++;
                }
                queue.addAll(batch, from, to);
                from = to;
            }
        } catch (VirtualMachineError e) {
            while (from < count) {
                stranded.add(batch[from++]);
            }
        }
    }

    boolean isEmpty() {
        return woken.isEmpty() && fresh.isEmpty();
    }

    long size() {
        return woken.size() + fresh.size();
    }

    private GlobalQueue queueFor(Task task) {
        return task.started ? woken : fresh;
    }
}
