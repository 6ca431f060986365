package dev.gmp.cli.recording;

/** A stretch of time, in nanoseconds from the start of the recording. */
record Span(long start, long end) {
    long nanos() {
        return end - start;
    }

    boolean overlaps(Span other) {
        return start <= other.end && other.start <= end;
    }

    Span within(Span other) {
        return new Span(Math.clamp(start, other.start, other.end), Math.clamp(end, other.start, other.end));
    }

    /** Which of {@code bins} equal parts of this span holds {@code time}; the nearest if none does. */
    int bin(long time, int bins) {
        return (int) Math.clamp((double) (time - start) * bins / Math.max(1, nanos()), 0, bins - 1);
    }
}
