package dev.gmp.bench.report;

/** What can be measured. Less is better unless it says otherwise. */
public enum Metric {
    TIME("ns per operation"),
    CPU("CPU ns per operation"),
    LATENESS("p99 lateness, ms"),
    CORES("cores used"),
    OS_THREADS("OS threads"),
    THROUGHPUT("requests a second", true),
    CPU_PER_REQUEST("CPU µs per request"),
    P50("p50, ms"),
    P99("p99, ms"),
    SHARE_KEPT("% of hog-free rate", true),
    HOG_SHARE_KEPT("% of hogs' own rate", true),
    IDLE_CPU("% of a core"),
    WAKE_UPS("wake-ups a second"),
    START_UP("ms from start to exit"),
    HEAP("heap bytes per thread"),
    CENSUS("seconds for threads"),
    RESIZE("p50 of setProcs, µs"),
    GLOBAL_QUEUE("global ops per 1,000 runs"),
    STEAL_ATTEMPTS("steal tries per 1,000 runs"),
    MACHINE_WAKE_UPS("M wake-ups per 1,000 runs");

    final String label;
    private final boolean moreIsBetter;

    Metric(String label) {
        this(label, false);
    }

    Metric(String label, boolean moreIsBetter) {
        this.label = label;
        this.moreIsBetter = moreIsBetter;
    }

    /** How many times better {@code value} is than {@code baseline}. */
    double advantage(double value, double baseline) {
        return moreIsBetter ? value / baseline : baseline / value;
    }
}
