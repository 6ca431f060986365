package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Entries in any order: a heap with four children to a node, whose times share a cache line. */
final class TimerHeap extends TimerEntries {
    private static final int CHILDREN = 4;

    @Override
    void add(long time, Task task) {
        makeRoom();
        int slot = size++;
        while (slot > 0 && times[(slot - 1) / CHILDREN] > time) {
            int parent = (slot - 1) / CHILDREN;
            put(slot, times[parent], tasks[parent]);
            slot = parent;
        }
        put(slot, time, task);
    }

    @Override
    @SuppressWarnings("NullAway") // slots in use are filled
    Task removeFirst() {
        Task earliest = tasks[0];
        Task last = tasks[--size];
        tasks[size] = null;
        if (size > 0) {
            siftDown(0, times[size], last);
        }
        return earliest;
    }

    @Override
    void restoreOrder() {
        for (int slot = Math.floorDiv(size - 2, CHILDREN); slot >= 0; slot--) {
            siftDown(slot, times[slot], tasks[slot]);
        }
    }

    private void siftDown(int from, long time, @Nullable Task task) {
        int slot = from;
        for (int firstChild; (firstChild = slot * CHILDREN + 1) < size; ) {
            int least = firstChild;
            for (int child = firstChild + 1; child < Math.min(firstChild + CHILDREN, size); child++) {
                if (times[child] < times[least]) {
                    least = child;
                }
            }
            if (times[least] >= time) {
                break;
            }
            put(slot, times[least], tasks[least]);
            slot = least;
        }
        put(slot, time, task);
    }
}
