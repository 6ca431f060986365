package dev.gmp.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/** The thread for work that is too slow for sysmon, or that needs the process's own priority and CPUs. */
final class Errands extends Thread {
    private final Queue<Runnable> errands = new ConcurrentLinkedQueue<>();

    Errands(ThreadGroup group) {
        super(group, null, "gmp-errands", 0, false);
        setDaemon(true);
    }

    void send(Runnable errand) {
        Stack.reserve();
        errands.add(errand);
        LockSupport.unpark(this);
    }

    @Override
    public void run() {
        while (true) {
            try {
                Runnable errand = errands.poll();
                if (errand == null) {
                    Parking.park(Clock.NEVER);
                } else {
                    errand.run();
                }
            } catch (Throwable failure) {
                // An errand reports its own failure; this thread must outlive it.
            }
        }
    }
}
