package dev.gmp.scheduler;

/** Perturbs one M: random pauses around wake-ups, random queue order and needless steals. */
final class Chaos {
    private static final int LONGEST_PAUSE_NANOS = 400_000;

    /** Pauses take half of the time at most, so that a test with millions of switches still ends. */
    private static final long MOST_SAVED = 50 * Clock.MILLISECOND;

    private final Dice dice;

    /** Pauses are allowed while this is in the past. */
    private long paidUntil;

    Chaos(Dice dice) {
        this.dice = dice;
    }

    /** Whether a woken G goes to the shared queue, not its waker's. */
    boolean scatters() {
        return dice.oneIn(3);
    }

    /** Lets the woken G overtake its waker. */
    void afterWake() {
        if (dice.oneIn(4)) {
            pause();
        }
    }

    void beforeRun(Processor processor, Search search) {
        RunQueue queue = processor.queue;
        if (dice.oneIn(8)) {
            search.stealAnyway(processor);
        }
        if (queue.room() > 0 && dice.oneIn(2)) {
            Task favourite = queue.pollNext();
            if (favourite != null) {
                queue.offer(favourite);
            }
        }
        for (int turns = dice.roll(4); turns > 0; turns--) {
            Task oldest = queue.poll();
            if (oldest != null) {
                queue.offer(oldest);
            }
        }
        if (queue.sizeWithNext() > 0 && dice.oneIn(4)) {
            pause();
        }
    }

    private void pause() {
        long now = Clock.now();
        if (paidUntil < now) {
            int nanos = dice.roll(LONGEST_PAUSE_NANOS >> dice.roll(6));
            paidUntil = Math.max(paidUntil, now - MOST_SAVED) + 2L * nanos;
            Clock.spinFor(nanos);
        }
    }
}
