package dev.gmp.jfr;

import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A stack as text: one {@code package.Class.method:line} a line, innermost first. JFR can attach only the stack of the
 * thread that writes an event.
 */
public final class StackText {
    /** JFR's own default depth. */
    private static final int DEPTH = 64;

    private StackText() {}

    public static String frame(String className, String method, int line) {
        return className + "." + method + (line > 0 ? ":" + line : "");
    }

    /** A frame without its line. */
    public static String method(String frame) {
        int line = frame.lastIndexOf(':');
        return line > frame.lastIndexOf('.') ? frame.substring(0, line) : frame;
    }

    static String of(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .limit(DEPTH)
                .map(element -> frame(element.getClassName(), element.getMethodName(), element.getLineNumber()))
                .collect(Collectors.joining("\n"));
    }
}
