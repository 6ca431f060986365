package dev.gmp.it.scenario;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Repeats a race for a time: a quarter of a second, or {@code -Dgmp.stress.millis}. */
public final class Stress {
    static final String PROPERTY = "gmp.stress.millis";
    public static final Duration DURATION = Duration.ofMillis(Long.getLong(PROPERTY, 250));

    private Stress() {}

    /** Runs at least one round, on the calling thread. */
    public static void repeat(Job round) throws Exception {
        long began = System.nanoTime();
        do {
            round.run();
        } while (System.nanoTime() - began < DURATION.toNanos());
    }

    /** Runs rounds on several virtual threads at once. */
    public static void repeat(int threads, Job round) throws Exception {
        Threads.inParallel(threads, index -> repeat(round));
    }

    public static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    /** Shifts the caller against its rival: by nothing, a few microseconds, a yield or a short sleep. */
    public static void jitter() throws InterruptedException {
        switch (random(4)) {
            case 0 -> Threads.spin(random(30_000));
            case 1 -> Thread.yield();
            case 2 -> Thread.sleep(Duration.ofNanos(random(100_000)));
            default -> {}
        }
    }
}
