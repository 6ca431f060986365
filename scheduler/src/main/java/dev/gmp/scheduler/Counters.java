package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A total for each {@link Counter}. Each M has its own, so that counting shares no cache line. */
public final class Counters {
    private static final VarHandle TOTAL = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int KINDS = Counter.values().length;

    /** A cache line of longs on each side keeps the neighbours in the heap away. */
    private static final int PADDING = 8;

    private final long[] totals = new long[PADDING + KINDS + PADDING];

    Counters() {}

    public long get(Counter counter) {
        return (long) TOTAL.getOpaque(totals, slot(counter));
    }

    /** For counters that one thread writes. */
    void add(Counter counter, long amount) {
        totals[slot(counter)] += amount;
    }

    void addAtomically(Counter counter, long amount) {
        TOTAL.getAndAdd(totals, slot(counter), amount);
    }

    void addAllAtomically(Counters other) {
        for (Counter counter : Counter.values()) {
            addAtomically(counter, other.get(counter));
        }
    }

    @SuppressWarnings("EnumOrdinal") // an EnumMap would box on the switch path
    private static int slot(Counter counter) {
        return PADDING + counter.ordinal();
    }
}
