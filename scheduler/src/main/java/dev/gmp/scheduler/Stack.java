package dev.gmp.scheduler;

/**
 * Applications call the scheduler at any stack depth. A step that must not stop half-way first calls {@link #reserve},
 * so that a {@link StackOverflowError} strikes before anything has changed.
 */
final class Stack {
    /** A few kilobytes even when compiled: more than the deepest such step takes when interpreted. */
    private static final int FRAMES = 160;

    private Stack() {}

    static void reserve() {
        descend(FRAMES);
    }

    private static void descend(int frames) {
        if (frames > 0) {
            descend(frames - 1);
        }
    }
}
