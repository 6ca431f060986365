package dev.gmp.agent;

import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The agent's options, with every default filled in.
 *
 * @param procsFixed whether the user chose {@code procs}, by the option or by the JDK's property
 * @param mountEvents true for {@code on}, false for {@code auto}
 * @param schedtraceNanos 0 for off
 * @param trace with {@code %p} replaced; null for off
 * @param chaos the seed
 */
public record Options(
        int procs,
        boolean procsFixed,
        int maxCarriers,
        long sliceNanos,
        boolean preempt,
        boolean confine,
        boolean mountEvents,
        boolean netpoll,
        long schedtraceNanos,
        boolean scheddetail,
        @Nullable Path trace,
        long traceSizeBytes,
        OptionalLong chaos,
        boolean strict) {
    private static final String PARALLELISM = "jdk.virtualThreadScheduler.parallelism";
    private static final String MAX_POOL_SIZE = "jdk.virtualThreadScheduler.maxPoolSize";
    private static final int DEFAULT_MAX_CARRIERS = 10_000;

    /** The stock scheduler never has more carriers, whatever its properties say. */
    private static final int STOCK_LIMIT = 32_767;

    /** Completes what the launcher's parser found with the JDK's properties and the defaults. */
    public static Options of(Map<String, Object> given, Properties system, int processors) {
        boolean procsFixed = given.containsKey("procs") || system.getProperty(PARALLELISM) != null;
        int procs = count(given, "procs", system, PARALLELISM, processors);
        int maxCarriers = count(given, "maxCarriers", system, MAX_POOL_SIZE, Math.max(procs, DEFAULT_MAX_CARRIERS));
        return new Options(
                Math.min(procs, maxCarriers),
                procsFixed,
                maxCarriers,
                number(given, "slice", 10_000_000),
                isOn(given, "preempt", true),
                isOn(given, "confine", true),
                isOn(given, "mountEvents", false),
                isOn(given, "netpoll", true),
                isOn(given, "schedtrace", false) ? number(given, "schedtrace", 1_000_000_000) : 0,
                isOn(given, "scheddetail", false),
                isOn(given, "trace", false) ? traceFile(given) : null,
                number(given, "traceSize", 256 << 20),
                isOn(given, "chaos", false)
                        ? OptionalLong.of(number(given, "chaos", System.nanoTime() & Integer.MAX_VALUE))
                        : OptionalLong.empty(),
                isOn(given, "strict", false));
    }

    private static boolean isOn(Map<String, Object> given, String name, boolean byDefault) {
        return !given.getOrDefault(name, byDefault).equals(false);
    }

    private static long number(Map<String, Object> given, String name, long byDefault) {
        return given.get(name) instanceof Long number ? number : byDefault;
    }

    private static Path traceFile(Map<String, Object> given) {
        String pattern = given.get("trace") instanceof String typed ? typed : "gmp-%p.jfr";
        return Path.of(
                pattern.replace("%p", Long.toString(ProcessHandle.current().pid())));
    }

    private static int count(
            Map<String, Object> given, String name, Properties system, String property, int byDefault) {
        String text = system.getProperty(property);
        if (given.containsKey(name) || text == null) {
            return (int) number(given, name, byDefault);
        }
        try {
            int count = Integer.parseInt(text);
            if (count < 1) {
                throw new NumberFormatException();
            }
            return Math.min(count, STOCK_LIMIT);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(property + " must be a positive number, not '" + text + "'", e);
        }
    }
}
