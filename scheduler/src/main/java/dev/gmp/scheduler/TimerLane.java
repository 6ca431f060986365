package dev.gmp.scheduler;

/** Entries that arrive in the order in which they are due, as equal sleeps do: a FIFO ring. */
final class TimerLane extends TimerEntries {
    boolean accepts(long time) {
        return size == 0 || times[slot(size - 1)] <= time;
    }

    @Override
    void add(long time, Task task) {
        makeRoom();
        put(slot(size++), time, task);
    }

    @Override
    @SuppressWarnings("NullAway") // slots in use are filled
    Task removeFirst() {
        Task task = tasks[first];
        tasks[first] = null;
        first = slot(1);
        size--;
        return task;
    }

    @Override
    void restoreOrder() {
        // Taking entries out keeps the rest in order.
    }
}
