package dev.gmp.cli.live;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The kinds of value that the live commands take. */
final class Arguments {
    private Arguments() {}

    /** A whole number from 1. */
    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            String digits = text.strip();
            if (!digits.matches("0*[1-9]\\d{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(digits);
        }
    }

    /** A duration as nanoseconds. A bare number is seconds, as for top(1) and sleep(1). */
    static final class Nanos implements ITypeConverter<Long> {
        private static final Pattern DURATION = Pattern.compile("(\\d*\\.?\\d+)\\s*(ms|s|min|m|h|)");
        private static final Map<String, Double> UNITS =
                Map.of("ms", 1e6, "", 1e9, "s", 1e9, "m", 60e9, "min", 60e9, "h", 3600e9);

        @Override
        public Long convert(String text) {
            Matcher parts = DURATION.matcher(text.strip().toLowerCase(Locale.ROOT));
            if (!parts.matches()) {
                throw new TypeConversionException("'" + text + "' is not a duration such as 500ms, 2s or 5min");
            }
            return Math.round(Double.parseDouble(parts.group(1)) * UNITS.getOrDefault(parts.group(2), 0.0));
        }
    }
}
