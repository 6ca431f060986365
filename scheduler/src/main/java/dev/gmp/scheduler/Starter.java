package dev.gmp.scheduler;

import java.util.concurrent.locks.LockSupport;

/** The one thread that starts Ms. Its priority and CPUs are never changed, so they inherit the process's own. */
final class Starter extends Thread {
    /** Between tries while the OS refuses threads. The JVM logs each failure. */
    private static final long FIRST_RETRY = 50 * Clock.MILLISECOND;

    private static final long LAST_RETRY = 2 * Clock.SECOND;

    private final Scheduler scheduler;

    /** Set by the holder of the search token, who thereby passes it on. */
    private volatile boolean machineWanted;

    private volatile boolean outOfThreads;
    private long retryDelay = FIRST_RETRY;
    private long retryAt = Clock.NEVER;

    Starter(Scheduler scheduler) {
        super(scheduler.machines.group, null, "gmp-starter", 0, false);
        this.scheduler = scheduler;
        setDaemon(true);
    }

    void requestMachine() {
        machineWanted = true;
        LockSupport.unpark(this);
    }

    boolean isOutOfThreads() {
        return outOfThreads;
    }

    @Override
    public void run() {
        while (true) {
            long now = Clock.now();
            if (machineWanted) {
                machineWanted = false;
                if (!scheduler.idling.passTokenToSleeper() && (outOfThreads || !startMachine())) {
                    giveUp();
                }
            } else if (now < retryAt) {
                Parking.park(retryAt - now);
            } else if (!scheduler.idling.takeToken()) {
                retryAt = now + Clock.MILLISECOND;
            } else if (!startMachine()) {
                giveUp();
            }
        }
    }

    /** The new M gets the search token. */
    private boolean startMachine() {
        Machine machine = null;
        try {
            machine = scheduler.machines.add(scheduler.host);
            if (machine != null) {
                machine.start();
                scheduler.count(null, Counter.MACHINES_STARTED);
            }
        } catch (OutOfMemoryError e) {
            if (machine != null) {
                machine.dispatcher.close();
                machine.exited = true;
            }
            outOfThreads = true;
            retryAt = Clock.now() + retryDelay;
            retryDelay = Math.min(2 * retryDelay, LAST_RETRY);
            return false;
        }
        outOfThreads = false;
        retryAt = Clock.NEVER;
        retryDelay = FIRST_RETRY;
        return machine != null;
    }

    /** An M that went to sleep meanwhile may have missed a G whose waker relied on the token: sysmon looks again. */
    private void giveUp() {
        scheduler.idling.dropToken();
        scheduler.sysmon.attend();
    }
}
