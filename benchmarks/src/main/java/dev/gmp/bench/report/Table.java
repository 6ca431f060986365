package dev.gmp.bench.report;

import java.util.Locale;

/** The tables of docs/performance.md. */
public enum Table {
    CORE,
    SHAPES,
    HOGS,
    SERVICES,
    ARRIVALS,
    COSTS,
    RECORDING,
    CONTROLS,
    SCALING,
    STRUCTURES;

    /** Whether a benchmark has one row, of time, with CPU as a ratio beside it. */
    boolean isCompact() {
        return this == CORE || this == SHAPES;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
