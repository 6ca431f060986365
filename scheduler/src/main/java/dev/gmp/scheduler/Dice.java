package dev.gmp.scheduler;

import java.util.SplittableRandom;

/** One M's random numbers. {@code ThreadLocalRandom} would draw on, and disturb, the state of the mounted G. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** From 0 to just below {@code sides}. */
    int roll(int sides) {
        return random.nextInt(sides);
    }

    boolean oneIn(int sides) {
        return roll(sides) == 0;
    }
}
