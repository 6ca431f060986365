package dev.gmp.scheduler;

/**
 * The third step of preemption: makes the kernel favour the Ms that hold Ps over the hogs, and keeps them all within
 * {@code procs} CPUs. Sysmon's alone, but for {@link #enrol}.
 */
final class Crowding {
    /** Each nice level weighs this much less than the one before. */
    private static final double LOG_WEIGHT_STEP = Math.log(1.25);

    private static final int LOWEST_PRIORITY = 19;

    /** Hogs come and go; the settings stay this long after the last. */
    private static final long LINGER = 250 * Clock.MILLISECOND;

    private final Scheduler scheduler;
    private long crowdedUntil;
    private boolean crowded;
    private boolean confining;

    /** The number of CPUs that Ms are confined to, or 0 once none is. */
    private int confinedTo;

    private boolean anyChanged;
    private int demotion;

    Crowding(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** By a new M. */
    void enrol(Machine machine) {
        try {
            machine.tuning.thread = scheduler.kernel.currentThread();
            machine.tuning.enrolled = true;
        } catch (OutOfMemoryError e) {
            // It can run Gs all the same, and it holds the search token.
        }
    }

    /** Whether some M's settings have yet to be put back. */
    boolean isActive() {
        return crowded || anyChanged || confinedTo > 0;
    }

    void review(long now) {
        int hogs = scheduler.detachments.hogs.count();
        int procs = scheduler.processors.count();
        if (hogs > 0) {
            crowdedUntil = now + LINGER;
        }
        crowded = now < crowdedUntil;
        // All the hogs together then weigh a little less than the Ps' Ms, which often sleep and so use less than their
        // share.
        demotion = hogs <= procs
                ? 0
                : Math.min(LOWEST_PRIORITY, (int) Math.ceil(Math.log((double) hogs / procs) / LOG_WEIGHT_STEP + 0.5));
        if (confinedTo == 0
                && hogs > 0
                && hogs + scheduler.processors.heldCount() > procs
                && scheduler.settings.confine()
                && scheduler.kernel.beginConfinement(procs)) {
            confinedTo = procs;
        }
        confining = crowded && confinedTo == procs;
        boolean anyConfined = false;
        anyChanged = false;
        for (Machine machine : scheduler.machines.all()) {
            Tuning tuning = machine.tuning;
            if (tuning.enrolled && !machine.exited) {
                tune(machine);
                anyConfined |= tuning.confined;
                anyChanged |= tuning.prompt;
            }
        }
        if (confinedTo > 0 && !confining && !anyConfined) {
            confinedTo = 0;
            scheduler.kernel.endConfinement();
        }
    }

    private void tune(Machine machine) {
        long word = machine.tenure.word;
        boolean hog = Tenure.state(word) == Tenure.HOG;
        // A locked G's thread is its own. It cannot move to a fresh one, so it would never get its priority back.
        boolean free = !machine.isLocked();
        int level = Math.max(hog && free ? demotion : 0, machine.tuning.demotion);
        machine.tuning.apply(level, free && crowded && !hog && level == 0, free && confining, machine.tenure, word);
    }
}
