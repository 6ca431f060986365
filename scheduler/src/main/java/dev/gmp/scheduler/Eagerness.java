package dev.gmp.scheduler;

/**
 * Decides between acting at once and waiting to see whether there is a need. Waiting is the rule; once it has proved
 * costly, the next so many decisions are eager. It is a hint, so threads share it without ordering.
 */
final class Eagerness extends Padded {
    private final int afterMiss;
    private int credit;

    Eagerness(int afterMiss) {
        this.afterMiss = afterMiss;
    }

    void waitingWasCostly() {
        credit = afterMiss;
    }

    void waitingWasCheap() {
        if (credit > 0) {
            credit -= afterMiss / 4;
        }
    }

    boolean isEager() {
        return credit > 0;
    }

    /** Whether to act at once this time. */
    boolean spend() {
        if (credit <= 0) {
            return false;
        }
        credit--;
        return true;
    }
}
