package dev.gmp.cli.recording;

/** How often something happened and how long it lasted. Samples count with their weight. */
final class Tally {
    private double count;
    private double nanos;
    private long longest;

    void add(long duration) {
        add(duration, 1);
    }

    void add(long duration, double weight) {
        count += weight;
        nanos += duration * weight;
        longest = Math.max(longest, duration);
    }

    /** Adds a further part of something that is counted already, and has now lasted {@code total}. */
    void extend(long part, long total) {
        nanos += part;
        longest = Math.max(longest, total);
    }

    /** Time with no count is the rest of something that began earlier. */
    long count() {
        return Math.max(nanos > 0 ? 1 : 0, Math.round(count));
    }

    long nanos() {
        return Math.round(nanos);
    }

    long longestNanos() {
        return longest;
    }
}
