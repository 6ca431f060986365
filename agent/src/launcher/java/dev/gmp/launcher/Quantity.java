package dev.gmp.launcher;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;

/** A kind of number that an option takes, with its units and its range. */
final class Quantity {
    private static final String[] NO_UNITS = {""};
    private static final long[] ONE = {1};
    private static final String[] TIME_UNITS = {"ms", "", "s", "us", "\u00b5s", "\u03bcs", "ns", "m", "h"};
    private static final long[] NANOS = {
        1_000_000, 1_000_000, 1_000_000_000, 1_000, 1_000, 1_000, 1, 60_000_000_000L, 3_600_000_000_000L
    };
    private static final String[] SIZE_UNITS = {"m", "mb", "mib", "g", "gb", "gib", "k", "kb", "kib", "b", ""};
    private static final long[] BYTES = {
        1 << 20, 1 << 20, 1 << 20, 1 << 30, 1 << 30, 1 << 30, 1 << 10, 1 << 10, 1 << 10, 1, 1
    };

    /** The stock scheduler has the same upper limit. */
    static final Quantity COUNT = new Quantity("a whole number", "1", "32767", "4", NO_UNITS, ONE);

    static final Quantity SEED =
            new Quantity("on, off or a whole number", "" + Long.MIN_VALUE, "" + Long.MAX_VALUE, "42", NO_UNITS, ONE);
    static final Quantity SLICE = new Quantity("a duration", "10us", "24h", "10ms", TIME_UNITS, NANOS);
    static final Quantity PERIOD = new Quantity("on, off or a duration", "100us", "24h", "1s", TIME_UNITS, NANOS);
    static final Quantity SIZE = new Quantity("a size", "1m", "1024g", "256m", SIZE_UNITS, BYTES);

    private final String kind;
    private final String min;
    private final String max;
    private final String example;
    private final List<String> units;
    private final long[] factors;

    private Quantity(String kind, String min, String max, String example, String[] units, long[] factors) {
        this.kind = kind;
        this.min = min;
        this.max = max;
        this.example = example;
        this.units = Arrays.asList(units);
        this.factors = factors;
    }

    /** Takes trimmed, lower-case text. */
    long parse(String text) {
        BigDecimal value = convert(text);
        if (value.compareTo(convert(min)) < 0) {
            throw refusal(min);
        }
        if (value.compareTo(convert(max)) > 0) {
            throw refusal(max);
        }
        BigDecimal whole = value.setScale(0, RoundingMode.HALF_UP);
        if (units.size() == 1 && whole.compareTo(value) != 0) {
            throw refusal(whole.toPlainString());
        }
        return whole.longValue();
    }

    private BigDecimal convert(String text) {
        int end = 0;
        while (end < text.length() && "+-.0123456789".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        String number = text.substring(0, end);
        String unit = Spelling.trim(text.substring(end));
        try {
            BigDecimal amount = new BigDecimal(number);
            if (!units.contains(unit)) {
                throw refusal(number + nearestUnit(unit));
            }
            return amount.multiply(BigDecimal.valueOf(factors[units.indexOf(unit)]));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(expected() + ", such as '" + example + "'", e);
        }
    }

    private String nearestUnit(String typed) {
        if (typed.startsWith("milli") && units.contains("ms")) {
            return "ms";
        }
        if (typed.startsWith("micro") && units.contains("us")) {
            return "us";
        }
        for (String unit : units) {
            if (!unit.isEmpty() && typed.startsWith(unit)) {
                return unit;
            }
        }
        return Spelling.nearest(typed, units);
    }

    private IllegalArgumentException refusal(String nearest) {
        return new IllegalArgumentException(expected() + "; did you mean '" + nearest + "'?");
    }

    private String expected() {
        return "expected " + kind + " from " + min + " to " + max;
    }
}
