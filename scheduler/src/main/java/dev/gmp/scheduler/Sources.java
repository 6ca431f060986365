package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * Moves Gs between an M's local queue and everywhere else: timers, the poller, the shared queues and other Ps. The
 * methods that wake Gs run JDK code, which may block, so they let sysmon retake the P and return false if it did.
 */
final class Sources extends Padded {
    private static final int BATCH = 128;

    /** Between the polls of one busy P among few: an empty poll costs about 1% of this. */
    private static final long POLL_PERIOD = 50 * Clock.MICROSECOND;

    private final Machine machine;
    private final Scheduler scheduler;
    private final @Nullable Task[] batch = new Task[BATCH];

    /** For Gs on their way into the ring, whose overflow uses {@link #batch}. */
    private final @Nullable Task[] due = new Task[BATCH];

    private final Poller.Session session;
    private long polledAt;
    private boolean socketsWaited;

    private int neighbour;

    Sources(Machine machine) {
        this.machine = machine;
        scheduler = machine.scheduler;
        session = scheduler.poller.openSession();
    }

    /** Reads the clock, and tells the others that this P is attended. */
    long look(Processor processor) {
        long now = Clock.now();
        processor.lookedAt = now;
        processor.clock = now;
        return now;
    }

    /** Adds to the ring, whose older half goes to the shared queues if it is full. */
    void enqueue(Processor processor, Task task) {
        while (!processor.queue.offer(task)) {
            Stack.reserve();
            spillOnce(processor, BATCH);
        }
    }

    /** Moves the children to the back of the ring. */
    void requeueChildren(Processor processor) {
        while (processor.children.size() > 0) {
            if (processor.queue.room() == 0) {
                Stack.reserve();
                spillOnce(processor, BATCH);
            }
            processor.queue.takeOldestOf(processor.children);
        }
    }

    void share(Task task) {
        machine.counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, 1);
        scheduler.shared.add(task);
    }

    void spill(Processor processor, int count) {
        for (int left = count, moved = 1; left > 0 && moved > 0; left -= moved) {
            moved = spillOnce(processor, Math.min(left, BATCH));
        }
    }

    private int spillOnce(Processor processor, int most) {
        int count = processor.queue.takeHalf(batch, most);
        machine.counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, 1);
        processor.spilledAt = processor.ticks;
        scheduler.shared.addAll(batch, count);
        return count;
    }

    /** The G would otherwise pass the Gs that it has just started, and could start more without end. */
    void shareBehindNew(Task task) {
        machine.counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, 1);
        scheduler.shared.add(task, scheduler.shared.fresh);
    }

    /** The oldest G of one shared queue, of each in turn. */
    @Nullable
    Task takeOneShared(Processor processor) {
        SharedQueues shared = scheduler.shared;
        if (shared.isEmpty()) {
            return null;
        }
        processor.tookFresh = shared.woken.isEmpty() || (!processor.tookFresh && !shared.fresh.isEmpty());
        machine.counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, 1);
        return (processor.tookFresh ? shared.fresh : shared.woken).take(batch, 1) == 0 ? null : batch[0];
    }

    /** Takes up to {@code most} from each shared queue, and no more than this P's share. */
    void takeShared(Processor processor, int most) {
        takeShare(processor, scheduler.shared.woken, most);
        takeShare(processor, scheduler.shared.fresh, most);
    }

    @SuppressWarnings("NullAway") // the first count slots are filled
    private void takeShare(Processor processor, GlobalQueue queue, int most) {
        if (queue.isEmpty()) {
            return;
        }
        int count = queue.take(batch, (int) Math.min(queue.size() / scheduler.processors.count() + 1, most));
        machine.counters.add(Counter.GLOBAL_QUEUE_OPERATIONS, 1);
        if (count > processor.queue.room()) {
            // Spilling reuses the batch.
            System.arraycopy(batch, 0, due, 0, count);
            for (int i = 0; i < count; i++) {
                enqueue(processor, due[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                processor.queue.offer(batch[i]);
            }
        }
    }

    /** Takes half of the victim's ring, as far as there is room, and says whether it got anything. */
    @SuppressWarnings("NullAway") // the first count slots are filled
    boolean stealHalf(Processor thief, Processor victim) {
        RunQueue ring = victim.queue.size() > 0 ? victim.queue : victim.children;
        if (ring.size() == 0) {
            return false;
        }
        machine.counters.add(Counter.STEAL_ATTEMPTS, 1);
        int count = ring.takeHalf(batch, Math.min(BATCH, thief.queue.room()));
        for (int i = 0; i < count; i++) {
            keepStolen(thief, victim, batch[i]);
        }
        return count > 0;
    }

    boolean stealNext(Processor thief, Processor victim, Task expected) {
        machine.counters.add(Counter.STEAL_ATTEMPTS, 1);
        if (!victim.queue.takeNext(expected)) {
            return false;
        }
        keepStolen(thief, victim, expected);
        return true;
    }

    private void keepStolen(Processor thief, Processor victim, Task task) {
        machine.counters.add(Counter.STEALS, 1);
        Tracer tracer = scheduler.tracer;
        if (tracer != null) {
            tracer.taskStolen(task, victim.id, machine);
        }
        enqueue(thief, task);
    }

    /** Looks after one other P in turn, so that a P with no M, or a stuck one, is served while all others are busy. */
    boolean helpNeighbour(Processor processor, long now) {
        Processor[] all = scheduler.processors.all();
        neighbour = (neighbour + 1) % all.length;
        Processor other = all[neighbour];
        if (other == processor || !other.isNeglected(now)) {
            return true;
        }
        Task favourite = other.queue.peekNext();
        if (favourite != null) {
            stealNext(processor, other, favourite);
        }
        if (processor.queue.room() == 0 && other.hasSpareWork()) {
            spillOnce(processor, BATCH);
        }
        stealHalf(processor, other);
        return fireTimers(processor, other, now, BATCH / 2);
    }

    @SuppressWarnings("NullAway") // the first count slots are filled
    boolean fireTimers(Processor processor, Processor owner, long now, int most) {
        int count = owner.timers.takeDue(now, due, Math.min(most, BATCH));
        if (count == 0) {
            return true;
        }
        beginWaking(Tracer.Wake.TIMER);
        for (int i = 0; i < count; i++) {
            long late = Timers.fire(due[i], now);
            if (late >= 0) {
                processor.timerLateness.record(late);
                machine.counters.add(Counter.TIMERS_FIRED, 1);
            }
        }
        return endWaking();
    }

    /** For a busy P. Under overload the kernel's list of ready sockets is a fairer queue than ours. */
    boolean pollIfDue(Processor processor, long now) {
        boolean crowded = processor.queue.size() > BATCH / 2;
        long period = crowded ? Processor.NEGLECTED : POLL_PERIOD * (1 + scheduler.processors.count() / 8);
        return now - polledAt < period || !scheduler.poller.inUse() || scheduler.idling.isWatched() || poll(now);
    }

    boolean poll(long now) {
        long gap = now - polledAt;
        polledAt = now;
        machine.counters.add(Counter.NETWORK_POLLS, 1);
        if (session.collect() == 0) {
            return true;
        }
        // Once may be the kernel's doing, or the collector's.
        if (gap > POLL_PERIOD && socketsWaited) {
            scheduler.idling.socketsWaited();
        }
        socketsWaited = gap > POLL_PERIOD;
        beginWaking(Tracer.Wake.SOCKET);
        session.deliver();
        return endWaking();
    }

    /** The M was asleep, so sockets that it finds next have not waited for it. */
    void rested(long now) {
        polledAt = now - POLL_PERIOD / 2;
    }

    private void beginWaking(Tracer.Wake cause) {
        machine.waking = cause;
        machine.tenure.beginRun();
    }

    private boolean endWaking() {
        machine.waking = Tracer.Wake.THREAD;
        if (machine.tenure.tryBeginScheduling()) {
            return true;
        }
        machine.noteProcessorLost();
        return false;
    }

    /** One G that stack or heap ran out for, on its way to a queue or a timer set. It is given both. */
    @Nullable
    Task takeStranded(Processor processor, long now) {
        Task task = scheduler.stranded.isEmpty() ? null : scheduler.stranded.poll();
        long deadline = task == null ? 0 : task.deadline;
        if (task != null && deadline != 0) {
            if (deadline > now) {
                scheduler.timers.list(task, deadline, now, processor.id);
            } else {
                beginWaking(Tracer.Wake.TIMER);
                Timers.fire(task, now);
                if (!endWaking()) {
                    scheduler.stranded.add(task);
                    return null;
                }
            }
        }
        return task;
    }

    void sweepIfAsked(Processor processor) {
        scheduler.backlog.sweepIfAsked(processor, batch);
    }

    void close() {
        session.close();
    }
}
