package dev.gmp.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * The one thread that starts Ms, and runs errands that are too slow for sysmon. Its priority and CPUs are never
 * changed, so whatever it starts inherits the process's own.
 */
final class Starter extends Thread {
    private static final long RETRY_DELAY = 50 * Clock.MILLISECOND;

    private final Scheduler scheduler;
    private final Queue<Runnable> errands = new ConcurrentLinkedQueue<>();

    /** Set by the holder of the search token, who thereby passes it on. */
    private volatile boolean machineWanted;

    private volatile boolean retryWanted;
    private volatile boolean outOfThreads;

    Starter(Scheduler scheduler) {
        super(scheduler.machines.group, null, "gmp-starter", 0, false);
        this.scheduler = scheduler;
        setDaemon(true);
    }

    void requestMachine() {
        machineWanted = true;
        LockSupport.unpark(this);
    }

    /** An M has ended since one was refused. */
    void retry() {
        retryWanted = true;
        LockSupport.unpark(this);
    }

    void send(Runnable errand) {
        errands.add(errand);
        LockSupport.unpark(this);
    }

    boolean isOutOfThreads() {
        return outOfThreads;
    }

    @Override
    public void run() {
        long retryAt = Clock.NEVER;
        while (true) {
            if (machineWanted) {
                machineWanted = false;
                if (Clock.now() < retryAt && outOfThreads && retryAt != Clock.NEVER) {
                    giveUp();
                } else if (!scheduler.idling.passTokenToSleeper() && !startMachine()) {
                    giveUp();
                    retryAt = outOfThreads ? Clock.now() + RETRY_DELAY : Clock.NEVER;
                }
            } else if (retryWanted || Clock.now() >= retryAt) {
                retryWanted = false;
                retryAt = Clock.NEVER;
                scheduler.idling.wakeIfNeeded(null);
            } else if (!runErrand()) {
                Parking.park(retryAt - Clock.now());
            }
        }
    }

    private boolean runErrand() {
        Runnable errand = errands.poll();
        if (errand == null) {
            return false;
        }
        try {
            errand.run();
        } catch (Throwable failure) {
            // An errand reports its own failure; this thread must outlive it.
        }
        return true;
    }

    private boolean startMachine() {
        Machine machine = null;
        try {
            machine = scheduler.machines.add(scheduler.host);
            if (machine == null) {
                return false;
            }
            machine.start();
            outOfThreads = false;
            scheduler.count(null, Counter.MACHINES_STARTED);
            return true;
        } catch (OutOfMemoryError e) {
            if (machine != null) {
                machine.dispatcher.close();
                machine.exited = true;
            }
            outOfThreads = true;
            return false;
        }
    }

    /** An M that went to sleep meanwhile may have missed a G whose waker relied on the token: sysmon looks again. */
    private void giveUp() {
        scheduler.idling.dropToken();
        scheduler.sysmon.attend();
    }
}
