package dev.gmp.cli;

import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Units {
    private static final long MICROSECOND = 1_000;
    private static final long MILLISECOND = 1_000 * MICROSECOND;
    private static final long SECOND = 1_000 * MILLISECOND;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;

    private Units() {}

    /** Such as {@code 850 us}, {@code 3.6 s} or {@code 12 min}. */
    public static String duration(long nanos) {
        if (nanos < MICROSECOND) {
            return nanos + " ns";
        } else if (nanos < MILLISECOND) {
            return scaled(nanos, MICROSECOND, "us");
        } else if (nanos < SECOND) {
            return scaled(nanos, MILLISECOND, "ms");
        } else if (nanos < 2 * MINUTE) {
            return scaled(nanos, SECOND, "s");
        }
        return nanos < 2 * HOUR ? scaled(nanos, MINUTE, "min") : scaled(nanos, HOUR, "h");
    }

    /** Such as {@code 20,000}. */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Such as {@code 1 thread} or {@code 20,000 threads}. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String scaled(long nanos, long unit, String name) {
        double value = (double) nanos / unit;
        return String.format(Locale.ROOT, value < 9.95 ? "%.1f %s" : "%.0f %s", value, name);
    }
}
