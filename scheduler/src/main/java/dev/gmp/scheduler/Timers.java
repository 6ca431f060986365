package dev.gmp.scheduler;

import org.jspecify.annotations.Nullable;

/**
 * Sets and fires the Gs' timers.
 *
 * <p><b>The listing protocol.</b> Most timeouts are cancelled and soon set again, so neither step touches a {@link
 * TimerSet} if it can help it. Cancelling clears {@link Task#deadline}. Setting writes it, and adds an entry only if
 * the G has none that is due as early; an entry that comes up too soon is listed again. Whoever removes an entry clears
 * {@link Task#listedDeadline} and then reads the deadline, while the setter writes the deadline and then reads the
 * listing: one of the two sees the other, and a compare-and-set decides which adds the entry.
 */
final class Timers {
    private final Processors processors;

    Timers(Processors processors) {
        this.processors = processors;
    }

    /** {@code preferred} is the P whose set to try first. */
    void set(Task task, long deadline, @Nullable Runnable action, long now, int preferred) {
        if (task.timeoutAction != action) {
            task.timeoutAction = action;
        }
        task.deadline = deadline;
        list(task, deadline, now, preferred);
    }

    void list(Task task, long deadline, long now, int preferred) {
        if (deadline == Clock.NEVER || !claimListing(task, deadline)) {
            return;
        }
        Processor[] all = processors.all();
        int index = preferred;
        while (!all[index].timers.tryAdd(task, deadline, now)) {
            index = (index + 1) % all.length;
            if (index == preferred) {
                Thread.yield();
            }
        }
        task.timerSet = (short) index;
    }

    /** Whether the caller must add an entry for {@code deadline}. */
    static boolean claimListing(Task task, long deadline) {
        for (long listed; (listed = task.listedDeadline) == 0 || listed > deadline; ) {
            if (task.relist(listed, deadline)) {
                return true;
            }
        }
        return false;
    }

    /** Fires the G's timer if it is still due, and says how late that is, or else returns -1. */
    static long fire(Task task, long now) {
        long deadline = task.deadline;
        Runnable action = task.timeoutAction;
        if (deadline == 0 || deadline > now || !task.claimDeadline(deadline)) {
            return -1;
        }
        task.timedOut(action);
        return now - deadline;
    }

    void taskEnded(Task task) {
        task.timeoutAction = null;
        if (task.listedDeadline != 0) {
            processors.all()[task.timerSet].timers.abandon();
        }
    }

    long earliest() {
        long earliest = Clock.NEVER;
        for (Processor processor : processors.all()) {
            earliest = Math.min(earliest, processor.timers.earliest());
        }
        return earliest;
    }
}
