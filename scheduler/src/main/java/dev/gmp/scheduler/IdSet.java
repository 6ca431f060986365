package dev.gmp.scheduler;

import java.util.concurrent.atomic.AtomicLongArray;

/** A lock-free set of small ids. It hands out the lowest first, which keeps few Ps warm and lets spare Ms retire. */
final class IdSet {
    /** Words that keep the neighbours in the heap off the cache line of the first ids. */
    private static final int PADDING = 8;

    private final AtomicLongArray words;

    IdSet(int capacity) {
        words = new AtomicLongArray(word(capacity) + PADDING);
    }

    void add(int id) {
        long bits;
        do {
            bits = words.get(word(id));
        } while (!words.compareAndSet(word(id), bits, bits | bit(id)));
    }

    /** False if it was not there: of all who try to remove an id, one succeeds. */
    boolean remove(int id) {
        for (long bits; ((bits = words.get(word(id))) & bit(id)) != 0; ) {
            if (words.compareAndSet(word(id), bits, bits & ~bit(id))) {
                return true;
            }
        }
        return false;
    }

    /** Removes and returns the lowest id below {@code limit}, or returns -1. */
    int takeBelow(int limit) {
        int id;
        do {
            id = lowestBelow(limit);
        } while (id >= 0 && !remove(id));
        return id;
    }

    /** The lowest id below {@code limit}, or -1. */
    int lowestBelow(int limit) {
        for (int base = 0; base < limit; base += Long.SIZE) {
            long bits = words.get(word(base));
            if (bits != 0) {
                int id = base + Long.numberOfTrailingZeros(bits);
                return id < limit ? id : -1;
            }
        }
        return -1;
    }

    private static int word(int id) {
        return PADDING + (id >>> 6);
    }

    private static long bit(int id) {
        return 1L << (id & (Long.SIZE - 1));
    }
}
