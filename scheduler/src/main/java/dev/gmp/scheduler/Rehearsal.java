package dev.gmp.scheduler;

import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Takes every atomic step once, on throwaway objects. The JVM links each use of a {@code VarHandle} when it is first
 * reached, which takes heap and a deep stack; a rare step might otherwise come first when there is neither.
 */
final class Rehearsal extends Task implements Runnable {
    private final @Nullable Task[] batch = new Task[4];

    @Override
    public void run() {
        queues();
        timers();
        Tenure tenure = new Tenure();
        tenure.beginRun();
        tenure.tryMove(tenure.word, Tenure.HOG);
        tenure.tryBeginScheduling();
        tenure.endDetachment();
        IdSet ids = new IdSet(1);
        ids.add(0);
        ids.takeBelow(1);
        new Counters().addAllAtomically(new Counters());
        libraries();
    }

    private void queues() {
        RunQueue local = new RunQueue(2);
        local.offerNext(this);
        local.pollNext();
        local.offer(this);
        local.poll();
        local.offer(this);
        local.takeHalf(batch, 1);
        GlobalQueue global = new GlobalQueue(1);
        global.add(this);
        global.addAll(batch, 0, 1);
        global.take(batch, 1);
        global.take(batch, 1);
    }

    private void timers() {
        TimerSet set = new TimerSet(new Stranded());
        deadline = 1;
        Timers.claimListing(this, 1);
        set.tryAdd(this, 1, 1);
        set.takeDue(1, batch, 1);
        Timers.fire(this, 1);
        cancelTimer();
    }

    private void libraries() {
        Deque<Task> deque = new ConcurrentLinkedDeque<>();
        Queue<Task> queue = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < 8; i++) {
            deque.add(this);
            queue.add(this);
        }
        while (deque.pollFirst() != null) {
            deque.pollLast();
            queue.poll();
            queue.poll();
        }
        new AtomicBoolean().getAndSet(true);
        new AtomicReference<Task>().getAndSet(this);
        AtomicReferenceArray<@Nullable Task> array = new AtomicReferenceArray<>(1);
        array.compareAndSet(0, array.get(0), this);
    }

    @Override
    protected void run(Machine machine) {}

    @Override
    protected void timedOut(@Nullable Runnable action) {}

    @Override
    public long id() {
        return 0;
    }

    @Override
    public @Nullable Thread thread() {
        return null;
    }
}
