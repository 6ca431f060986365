package dev.gmp.scheduler;

import java.util.List;

/** The program around the scheduler. Unless a method says so, no call comes from an M or from sysmon. */
public interface Host {
    /** An unstarted M; the host may keep per-thread state of its own in a subclass. */
    Machine newMachine(Scheduler scheduler, int id);

    /** On sysmon, at each tick: submits the Gs whose wake-up the host could not finish. It must not wait for a G. */
    default void submitStragglers() {}

    /** How many CPUs the process may use now. */
    int cpuLimit();

    /** Gs are runnable and none has run for seconds. Called once for each stall. */
    void stalled(List<Machine> holders, long runnable, boolean outOfThreads);
}
