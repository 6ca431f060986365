package dev.gmp.scheduler;

import java.util.OptionalLong;

/**
 * What a scheduler is built with.
 *
 * @param procs the number of Ps at the start
 * @param followCpuLimit whether the number of Ps follows {@link Host#cpuLimit()}
 * @param maxMachines the hard limit on Ms
 * @param sliceNanos how long a G may keep a P
 * @param preempt whether a computing G loses its P after its slice
 * @param confine whether the Ms are kept on {@code procs} CPUs while hogs run
 * @param chaosSeed present to perturb the order of Gs
 * @param queueCapacity slots in each P's ring, a power of two
 * @param retireNanos how long an M stays parked before it ends
 */
public record Settings(
        int procs,
        boolean followCpuLimit,
        int maxMachines,
        long sliceNanos,
        boolean preempt,
        boolean confine,
        OptionalLong chaosSeed,
        int queueCapacity,
        long retireNanos) {

    public static final int QUEUE_CAPACITY = 256;

    /** As long as the JDK's own carriers stay. */
    public static final long RETIRE_NANOS = 30 * Clock.SECOND;

    /** The most Ps, and the most Ms, whatever is asked for: the limit of the JDK's own scheduler. */
    public static final int MOST = 32767;

    public Settings {
        maxMachines = Math.min(maxMachines, MOST);
        procs = Math.min(procs, maxMachines);
        // Leaves room to multiply a slice without overflow.
        sliceNanos = Math.min(sliceNanos, 86_400 * Clock.SECOND);
        if (procs < 1 || sliceNanos < 1 || Integer.bitCount(queueCapacity) != 1 || queueCapacity < 2) {
            throw new IllegalArgumentException("procs and slice must be positive, and the capacity a power of two");
        }
    }
}
