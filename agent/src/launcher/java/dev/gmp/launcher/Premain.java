package dev.gmp.launcher;

import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.function.Consumer;

/** The entry point of {@code -javaagent}. It lets nothing escape, since an exception out of premain aborts the JVM. */
public final class Premain implements Consumer<String> {
    /** The options of the first copy of the agent that was enabled. The JVM runs one premain at a time. */
    private static Map<String, Object> firstOptions;

    private final boolean strict;

    private Premain(boolean strict) {
        this.strict = strict;
    }

    /**
     * Installs the scheduler, or says why not.
     *
     * @param text what follows the {@code =} of {@code -javaagent}, or null
     * @param instrumentation the JVM's
     */
    public static void premain(String text, Instrumentation instrumentation) {
        Map<String, Object> options;
        try {
            options = OptionParser.parse(text == null ? "" : text);
        } catch (IllegalArgumentException e) {
            Messages.exit(e.getMessage());
            return;
        }
        if (!Boolean.FALSE.equals(options.get("enabled"))) {
            new Premain(Boolean.TRUE.equals(options.get("strict"))).start(options, instrumentation);
        }
    }

    private void start(Map<String, Object> options, Instrumentation instrumentation) {
        if (firstOptions != null) {
            if (!firstOptions.equals(options)) {
                accept("the agent was given twice with different options; only the first ones apply");
            }
            return;
        }
        firstOptions = options;
        try {
            HiddenClasses.load("dev.gmp.agent.Agent", instrumentation, false)
                    .getMethod("start", Map.class, Instrumentation.class, Consumer.class)
                    .invoke(null, options, instrumentation, this);
        } catch (Throwable failure) {
            String problem = "not installed: " + Messages.describe(failure);
            accept(strict ? problem : problem + "; running on the stock scheduler");
        }
    }

    /** Reports something that the options asked for and did not get. */
    @Override
    public void accept(String shortfall) {
        if (strict) {
            Messages.exit(shortfall + " (exiting because strict=on)");
        } else {
            Messages.print(shortfall);
        }
    }
}
