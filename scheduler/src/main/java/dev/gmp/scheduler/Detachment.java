package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicBoolean;

/** What is known of an M's time without a P. */
final class Detachment {
    /** Set by sysmon once it has told {@link Incidents}; cleared by whoever tells of the end. */
    final AtomicBoolean reported = new AtomicBoolean();

    /** Sysmon's: the run that the next fields describe. */
    long run = -1;

    long firstSeenAt;
    long sampledAt;
    long sampledCpu;
    boolean noted;

    /** Set by sysmon, before a last look at {@link Machine#inBlockingCall}: the M must call for it when that ends. */
    volatile boolean forgotten;

    /** Whether the last sample found a blocked M waiting for a CPU. */
    boolean wasRunnable;

    /** The M's own: its CPU time when its G last yielded, or 0 before that. */
    private long cpuAtYield;

    /** By the M. The first burst was long enough to lose the P. */
    boolean burstWasLong(long cpuNanos, long sliceNanos) {
        boolean wasLong = cpuAtYield == 0 || cpuNanos - cpuAtYield >= sliceNanos / 2;
        cpuAtYield = cpuNanos;
        return wasLong;
    }

    /** By the M. */
    void ended() {
        cpuAtYield = 0;
    }
}
