package dev.gmp.launcher;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads {@code name=value,name=value}. It is part of the launcher so that {@code strict}, {@code enabled} and mistakes
 * mean the same on a JDK that is too old for the rest.
 */
public final class OptionParser {
    private static final List<String> NAMES = Arrays.asList(
            "procs",
            "maxCarriers",
            "slice",
            "preempt",
            "confine",
            "mountEvents",
            "netpoll",
            "schedtrace",
            "scheddetail",
            "trace",
            "traceSize",
            "chaos",
            "strict",
            "enabled");

    /** What people type for a switch. Only used to make a suggestion. */
    private static final List<String> YES_AND_NO =
            Arrays.asList("on", "true", "yes", "1", "enabled", "off", "false", "no", "0", "disabled", "auto");

    private static final List<String> YES = YES_AND_NO.subList(0, YES_AND_NO.indexOf("off"));

    private OptionParser() {}

    /**
     * Checks and converts the options.
     *
     * @param text the options as typed
     * @return the options that were given, by their proper names: a Boolean for on or off (auto is off), a String for a
     *     path, and otherwise a Long (nanoseconds, bytes, a count or a seed)
     * @throws IllegalArgumentException with a sentence for the user
     */
    public static Map<String, Object> parse(String text) {
        Map<String, Object> options = new HashMap<>();
        for (String item : text.split(",", -1)) {
            if (Spelling.trim(item).isEmpty()) {
                continue;
            }
            int equals = item.indexOf('=');
            String name = properName(Spelling.trim(equals < 0 ? item : item.substring(0, equals)));
            options.put(name, value(name, equals < 0 ? "on" : item.substring(equals + 1), equals < 0));
        }
        return options;
    }

    private static String properName(String typed) {
        for (String name : NAMES) {
            if (name.equalsIgnoreCase(typed)) {
                return name;
            }
        }
        throw new IllegalArgumentException(
                "unknown option '" + typed + "'; did you mean '" + Spelling.nearest(typed, NAMES) + "'?");
    }

    private static Object value(String name, String typed, boolean implied) {
        String word = Spelling.trim(typed).toLowerCase(Locale.ROOT);
        boolean on = word.equals("on") || word.equals("true");
        boolean isSwitch = on || word.equals("off") || word.equals("false");
        try {
            switch (name) {
                case "procs":
                case "maxCarriers":
                    return Quantity.COUNT.parse(word);
                case "slice":
                    return Quantity.SLICE.parse(word);
                case "traceSize":
                    return Quantity.SIZE.parse(word);
                case "schedtrace":
                    return isSwitch || word.equals("0") ? (Object) on : (Object) Quantity.PERIOD.parse(word);
                case "chaos":
                    return isSwitch ? (Object) on : (Object) Quantity.SEED.parse(word);
                case "trace":
                    return isSwitch ? (Object) on : path(typed);
                case "mountEvents":
                    return choice(on || word.equals("auto"), on, word, "auto");
                default:
                    return choice(isSwitch, on, word, "off");
            }
        } catch (IllegalArgumentException e) {
            String fault = implied || word.isEmpty() ? "no value" : "bad value '" + Spelling.trim(typed) + "'";
            throw new IllegalArgumentException(fault + " for option '" + name + "': " + e.getMessage(), e);
        }
    }

    private static String path(String typed) {
        if (Spelling.trim(typed).isEmpty()) {
            throw new IllegalArgumentException("expected on, off or a file such as 'gmp-%p.jfr'");
        }
        return typed;
    }

    private static boolean choice(boolean valid, boolean on, String word, String other) {
        if (valid) {
            return on;
        }
        String nearest = YES.contains(Spelling.nearest(word, YES_AND_NO)) ? "on" : other;
        throw new IllegalArgumentException("expected on or " + other + "; did you mean '" + nearest + "'?");
    }
}
