package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * One P's timers. Its M adds and fires them, and other Ms fire them when it is busy or idle. Nobody waits for a set: an
 * M that finds it in use goes elsewhere.
 */
final class TimerSet extends Padded {
    private static final VarHandle IN_USE = Fields.handle(MethodHandles.lookup(), "inUse", boolean.class);
    private static final VarHandle EARLIEST = Fields.handle(MethodHandles.lookup(), "earliest", long.class);

    /** One long timeout at the end of the lane would shut all the short ones out of it. */
    private static final long LONGEST_IN_LANE = 128 * Clock.MILLISECOND;

    private static final int FEWEST_TO_PURGE = 256;

    private final TimerLane lane = new TimerLane();
    private final TimerHeap heap = new TimerHeap();
    private final Stranded unlisted;

    /** Guards everything else. */
    @SuppressWarnings("UnusedVariable") // used through its handle
    private volatile boolean inUse;

    /** When the set next needs a visit. Written while it is in use (release). */
    private volatile long earliest = Clock.NEVER;

    private int purgeAt = FEWEST_TO_PURGE;

    /** Entries whose G has ended. A hint: Ms add to it without a guard. */
    private int abandoned;

    TimerSet(Stranded unlisted) {
        this.unlisted = unlisted;
    }

    /** False if the set is in use. */
    boolean tryAdd(Task task, long time, long now) {
        if (!tryUse()) {
            return false;
        }
        if (size() >= purgeAt) {
            purge();
        }
        add(task, time, now);
        release();
        return true;
    }

    /** Moves up to {@code most} Gs whose timers are due into {@code batch}, and says how many. */
    int takeDue(long now, @Nullable Task[] batch, int most) {
        if (earliest > now || !tryUse()) {
            return 0;
        }
        if (isMostlyAbandoned()) {
            purge();
        }
        int count = 0;
        while (count < most) {
            TimerEntries entries = lane.firstTime() <= heap.firstTime() ? lane : heap;
            long time = entries.firstTime();
            if (time > now) {
                break;
            }
            Task task = entries.removeFirst();
            if (task.relist(time, 0)) {
                long deadline = task.deadline;
                if (deadline > now) {
                    if (Timers.claimListing(task, deadline)) {
                        add(task, deadline, now);
                    }
                } else if (deadline != 0) {
                    batch[count++] = task;
                }
            }
        }
        lane.shrink();
        heap.shrink();
        release();
        return count;
    }

    /** A G that is listed here has ended. Asks for a visit when most entries are like that. */
    void abandon() {
        abandoned++;
        if (isMostlyAbandoned()) {
            earliest = 1;
        }
    }

    long earliest() {
        return earliest;
    }

    int size() {
        return lane.size + heap.size;
    }

    private boolean isMostlyAbandoned() {
        return abandoned > FEWEST_TO_PURGE && abandoned > size() / 2;
    }

    private void add(Task task, long time, long now) {
        try {
            if (time - now <= LONGEST_IN_LANE && lane.accepts(time)) {
                lane.add(time, task);
            } else {
                heap.add(time, task);
            }
        } catch (OutOfMemoryError e) {
            task.relist(time, 0);
            unlisted.add(task);
        }
    }

    private void purge() {
        lane.purge();
        heap.purge();
        abandoned = 0;
        purgeAt = Math.max(FEWEST_TO_PURGE, 2 * size());
    }

    private boolean tryUse() {
        return IN_USE.compareAndSet(this, false, true);
    }

    private void release() {
        EARLIEST.setRelease(this, Math.min(lane.firstTime(), heap.firstTime()));
        IN_USE.setRelease(this, false);
    }
}
