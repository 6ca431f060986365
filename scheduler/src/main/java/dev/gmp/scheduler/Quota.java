package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * A soft limit on the Ms that run one kind of G without a P. It grows while it keeps the backlog shut, because the Gs
 * inside may be waiting for one outside.
 */
abstract class Quota {
    private final AtomicInteger count = new AtomicInteger();

    /** Added to the base. Written by sysmon. */
    private volatile int excess;

    /** Sysmon's: since when the quota has been full with suspects waiting, or 0. */
    private long shutSince;

    /** Set by whoever lets a suspect in; cleared by sysmon. A place that its old holder takes again opens nothing. */
    private volatile boolean opened;

    abstract int base();

    /** How long the backlog stays shut before the quota grows. */
    abstract long patience(int over);

    abstract int step(int inside);

    final void enter() {
        count.incrementAndGet();
    }

    final void leave() {
        count.decrementAndGet();
    }

    final void suspectAdmitted() {
        if (!opened) {
            opened = true;
        }
    }

    final int count() {
        return count.get();
    }

    final boolean isFull() {
        return count() >= base() + excess;
    }

    /** By sysmon. */
    final void review(long now, boolean suspectsWait) {
        int over = Math.max(0, count() - base());
        if (!suspectsWait && excess > over) {
            excess = over;
        }
        if (!suspectsWait || opened) {
            opened = false;
            shutSince = 0;
        } else if (!isFull()) {
            return;
        } else if (shutSince == 0) {
            shutSince = now;
        } else if (now - shutSince >= patience(over)) {
            excess = over + step(count());
            shutSince = 0;
        }
    }

    /** For Ms that are blocked. They cost only memory, and waiting for each other is common, so it grows fast. */
    static final class Blocked extends Quota {
        /** The JDK's own limit on spare carriers. */
        private static final int BASE = 256;

        @Override
        int base() {
            return BASE;
        }

        @Override
        long patience(int over) {
            return 100 * Clock.MILLISECOND;
        }

        @Override
        int step(int inside) {
            return inside / 8;
        }
    }

    /** For hogs. Each one more slows all the others, so it grows ever more slowly. */
    static final class Hogs extends Quota {
        /** About as many as the lowest priority can hold to half of a CPU. */
        private static final int PER_PROCESSOR = 64;

        private final Processors processors;

        Hogs(Processors processors) {
            this.processors = processors;
        }

        @Override
        int base() {
            int procs = processors.count();
            return Math.min(PER_PROCESSOR * procs, Math.max(2 * PER_PROCESSOR, 4 * procs));
        }

        @Override
        long patience(int over) {
            return (10 + over) * Clock.MILLISECOND;
        }

        @Override
        int step(int inside) {
            return 1;
        }
    }
}
