package dev.gmp.scheduler;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The Ms, by id. The starter alone adds to it, and gives the id of an M that has ended to the next. */
final class Machines {
    final ThreadGroup group = newGroup();
    private final Scheduler scheduler;
    private volatile Machine[] byId = new Machine[0];

    /** Set when an M was refused for want of an id. */
    private volatile boolean full;

    Machines(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Includes the Ms that have ended and whose id is not in use again. */
    Machine[] all() {
        return byId;
    }

    int slots() {
        return byId.length;
    }

    Machine get(int id) {
        return byId[id];
    }

    /** An id keeps its counters from one M to the next, so that totals never lose or repeat anything. */
    Counters countersOf(int id) {
        return id < slots() ? get(id).counters : new Counters();
    }

    /** A new M, listed and not yet started, or null at the limit. */
    @Nullable
    Machine add(Host host) {
        full = true;
        Machine[] all = byId;
        int id = 0;
        while (id < all.length && (!all[id].exited || all[id].isAlive())) {
            id++;
        }
        if (id == scheduler.settings.maxMachines()) {
            return null;
        }
        full = false;
        Machine machine = host.newMachine(scheduler, id);
        Machine[] more = Arrays.copyOf(all, Math.max(all.length, id + 1));
        more[id] = machine;
        byId = more;
        return machine;
    }

    void exited(Machine machine) {
        machine.exited = true;
        if (full) {
            scheduler.sysmon.attend();
        }
    }

    private static ThreadGroup newGroup() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        return new ThreadGroup(root, "gmp");
    }
}
