package dev.gmp.stress;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Starts two actors at nearly the same time. jcstress lines them up only once for each batch of samples, after which
 * the quicker one runs ahead and they no longer meet.
 */
public final class StartLine {
    /** The other actor may have no CPU, and the sample is valid without it. */
    private static final long PATIENCE_NANOS = 50_000;

    /** Handicaps are spread over this many powers of two, since windows are from nanoseconds to microseconds wide. */
    private static final int SCALES = 8;

    private final AtomicInteger arrived = new AtomicInteger();

    /** Waits for the other actor, and then for a random moment. Says whether the other has arrived. */
    public boolean meet() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int handicap = random.nextInt(1 << random.nextInt(SCALES));
        long began = System.nanoTime();
        arrived.incrementAndGet();
        while (arrived.get() < 2) {
            if (System.nanoTime() - began > PATIENCE_NANOS) {
                return false;
            }
        }
        for (int i = 0; i < handicap; i++) {
            Thread.onSpinWait();
        }
        return true;
    }
}
