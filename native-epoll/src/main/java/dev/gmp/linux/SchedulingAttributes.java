package dev.gmp.linux;

/** The process's own scheduling policy and nice value, and the changes to a thread that are made relative to them. */
final class SchedulingAttributes {
    private static final long SET = Libc.X86 ? 314 : 274;
    private static final long GET = Libc.X86 ? 315 : 275;
    private static final int PRIO_PROCESS = 0;
    private static final int SCHED_OTHER = 0;
    private static final int SCHED_BATCH = 3;
    private static final int RESET_ON_FORK = 1;
    private static final int NICEST = 19;

    /** The shortest that the kernel grants. Since Linux 6.12 a shorter slice wins a CPU sooner, with the same share. */
    private static final int PROMPT_SLICE_NANOS = 100_000;

    /** Longer than the default, so that any ordinary thread that wakes, in any process, can cut a hog short. */
    private static final int HOG_SLICE_NANOS = 5_000_000;

    // struct sched_attr, in ints
    private static final int INTS = 12;
    private static final int SIZE = 0;
    private static final int POLICY = 1;
    private static final int FLAGS = 2;
    private static final int NICE = 4;
    private static final int RUNTIME = 6;

    private final int nice = Libc.getpriority(PRIO_PROCESS, 0);
    /** Sysmon's. */
    private final int[] attributes = new int[INTS];

    private final int policy;
    private final boolean readable;
    private final boolean hasSlices;

    /** Reads those of the calling thread. */
    SchedulingAttributes() {
        int[] own = new int[INTS];
        readable = Libc.syscall(GET, 0, own, INTS * Integer.BYTES, 0) == 0;
        policy = own[POLICY];
        hasSlices = own[RUNTIME] != 0;
    }

    /** Nice values mean nothing under the real-time and idle policies. */
    boolean isTimeShared() {
        return policy == SCHED_OTHER || policy == SCHED_BATCH;
    }

    boolean canDemote() {
        return isTimeShared() && nice < NICEST && Libc.setpriority(PRIO_PROCESS, 0, nice) == 0;
    }

    boolean hasSlices() {
        return hasSlices;
    }

    void apply(int tid, int demotion, boolean prompt) {
        if (!isTimeShared()) {
            return;
        }
        attributes[SIZE] = INTS * Integer.BYTES;
        attributes[POLICY] = policy;
        // Threads that native code starts then get the usual slice. The flag would also take a negative nice away.
        attributes[FLAGS] = nice >= 0 ? RESET_ON_FORK : 0;
        attributes[NICE] = Math.min(NICEST, nice + demotion);
        attributes[RUNTIME] = prompt ? PROMPT_SLICE_NANOS : demotion > 0 ? HOG_SLICE_NANOS : 0;
        if ((!readable || Libc.syscall(SET, tid, attributes, 0, 0) != 0) && demotion > 0) {
            Libc.setpriority(PRIO_PROCESS, tid, attributes[NICE]);
        }
    }
}
