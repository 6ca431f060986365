package dev.gmp.scheduler;

import java.util.ArrayList;
import java.util.List;

/** Sysmon's checks on the scheduler as a whole: idle Ps beside work, sockets that nobody polls, stalls, the CPU limit. */
final class Backstop {
    /** Sockets are polled by an errand when no M has for this long: a pinned G may be waiting for one. */
    private static final long UNPOLLED = 5 * Clock.MILLISECOND;

    private static final long STALL = 5 * Clock.SECOND;

    /** After a longer one, sysmon was dormant or the whole process was stopped, which is no stall. */
    private static final long LONGEST_GAP = 100 * Clock.MILLISECOND;

    /** As in Go. */
    private static final long CPU_LIMIT_PERIOD = Clock.SECOND;

    private final Scheduler scheduler;
    private final Errand poll;
    private final Errand followCpuLimit;
    private final Errand reportStall;
    private long ticks;
    private long checkedAt;
    private long stalledFor;
    private boolean stallReported;
    private boolean worried;
    private long cpuLimitAt;
    private long ticksAtCpuLimit;

    Backstop(Scheduler scheduler) {
        this.scheduler = scheduler;
        Poller.Session session = scheduler.poller.openSession();
        poll = new Errand() {
            @Override
            void work() {
                if (session.collect() > 0) {
                    session.deliver();
                }
            }
        };
        followCpuLimit = new Errand() {
            @Override
            void work() {
                scheduler.followCpuLimit();
            }
        };
        reportStall = new Errand() {
            @Override
            void work() {
                scheduler.host.stalled(holders(), scheduler.snapshot().queued(), scheduler.starter.isOutOfThreads());
            }
        };
    }

    /** Whether work is waiting that no M has been found for. */
    boolean isWorried() {
        return worried;
    }

    void check(long now) {
        scheduler.host.submitStragglers();
        Processors processors = scheduler.processors;
        boolean unattended = !scheduler.idling.isWatched() && !processors.anyLookedSince(now - UNPOLLED, null);
        if (processors.anyIdle()) {
            scheduler.idling.wakeIfOverdue(now);
        }
        if (unattended && scheduler.poller.hasEvents()) {
            poll.send();
        }
        worried = unattended;
        checkProgress(now, unattended);
        boolean inUse = ticks != ticksAtCpuLimit || processors.heldCount() > 0;
        if (now - cpuLimitAt >= CPU_LIMIT_PERIOD && inUse && processors.followsLimit()) {
            cpuLimitAt = now;
            ticksAtCpuLimit = ticks;
            followCpuLimit.send();
        }
    }

    private void checkProgress(long now, boolean unattended) {
        long total = 0;
        boolean waiting = !scheduler.shared.isEmpty() || !scheduler.backlog.isEmpty();
        for (Processor processor : scheduler.processors.all()) {
            total += processor.ticks;
            waiting |= unattended && (processor.queued() > 0 || processor.timers.earliest() < now);
        }
        stalledFor += Math.min(now - checkedAt, LONGEST_GAP);
        checkedAt = now;
        if (total != ticks || !waiting) {
            ticks = total;
            stalledFor = 0;
            stallReported = false;
        } else if (stalledFor >= STALL && !stallReported) {
            stallReported = true;
            reportStall.send();
        }
    }

    private List<Machine> holders() {
        List<Machine> holders = new ArrayList<>();
        for (Machine machine : scheduler.machines.all()) {
            if (machine.task != null) {
                holders.add(machine);
            }
        }
        return holders;
    }

    /** Work for the errand thread, sent at most once at a time. */
    private abstract class Errand implements Runnable {
        private volatile boolean sent;

        abstract void work();

        final void send() {
            if (!sent) {
                sent = true;
                try {
                    scheduler.errands.send(this);
                } catch (OutOfMemoryError e) {
                    sent = false;
                }
            }
        }

        @Override
        public final void run() {
            try {
                work();
            } finally {
                sent = false;
            }
        }
    }
}
