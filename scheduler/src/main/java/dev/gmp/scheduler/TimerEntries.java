package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/** Timer entries in two parallel arrays, earliest first. Not thread-safe. */
abstract class TimerEntries {
    static final int SMALLEST = 64;

    long[] times = new long[SMALLEST];

    @Nullable
    Task[] tasks = new Task[SMALLEST];

    /** The slot of the earliest entry. */
    int first;

    int size;

    /** Changes nothing if it runs out of memory. */
    abstract void add(long time, Task task);

    abstract Task removeFirst();

    /** Puts the entries, from slot {@link #first} on, back in order after some were taken out. */
    abstract void restoreOrder();

    final long firstTime() {
        return size == 0 ? Clock.NEVER : times[first];
    }

    /** Drops the entries that no timer needs any more. */
    @SuppressWarnings("NullAway") // slots in use are filled
    final void purge() {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            Task task = tasks[slot(i)];
            long time = times[slot(i)];
            tasks[slot(i)] = null;
            if (isNeeded(task, time)) {
                put(slot(kept++), time, task);
            }
        }
        size = kept;
        restoreOrder();
    }

    /** Gives memory back once a crowd of timers has gone. */
    final void shrink() {
        if (times.length > SMALLEST * SMALLEST && size < times.length / 8) {
            try {
                resize(Math.max(SMALLEST, Integer.highestOneBit(size) * 4));
            } catch (OutOfMemoryError e) {
                // The large arrays still work.
            }
        }
    }

    final void makeRoom() {
        if (size == times.length) {
            resize(size * 2);
        }
    }

    final int slot(int position) {
        return (first + position) & (times.length - 1);
    }

    final void put(int slot, long time, @Nullable Task task) {
        times[slot] = time;
        tasks[slot] = task;
    }

    private void resize(int capacity) {
        long[] newTimes = new long[capacity];
        @Nullable Task[] newTasks = new Task[capacity];
        for (int i = 0; i < size; i++) {
            newTimes[i] = times[slot(i)];
            newTasks[i] = tasks[slot(i)];
        }
        times = newTimes;
        tasks = newTasks;
        first = 0;
    }

    /** The purging side of the listing protocol (see {@link Timers}). */
    private static boolean isNeeded(Task task, long time) {
        if (task.deadline != 0) {
            return task.listedDeadline == time;
        }
        return task.relist(time, 0) && task.deadline != 0 && task.relist(0, time);
    }
}
