package dev.gmp.cli;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/** What the commands need to know about the terminal. */
public final class Terminal {
    /** Clears the cursor's line and goes to its start. */
    public static final String ERASE_LINE = "\r\033[K";

    /** Control characters, line separators, lone surrogates, and the marks that reorder the text around them. */
    private static final Pattern ACTS_ON_A_TERMINAL =
            Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}]");

    private Terminal() {}

    /** {@code text} on one line, with whatever a terminal would obey spelled as a Java escape. */
    public static String safe(String text) {
        return ACTS_ON_A_TERMINAL
                .matcher(text)
                .replaceAll(match -> "\\\\u%04x".formatted((int) match.group().charAt(0)));
    }

    /** Ends a command's output, and fails the command if some was lost. */
    public static void finish(PrintWriter out) {
        // The writer wraps System.out, which keeps its errors to itself.
        if (out.checkError() || System.out.checkError()) {
            throw new Failure("The output is incomplete: its disk is full, or its reader has gone.");
        }
    }

    /** Whether a person is watching, so that progress may be shown and the screen redrawn. */
    @SuppressWarnings("SystemConsoleNull") // null when redirected on both 21 and 25; isTerminal is not in 21
    public static boolean isInteractive() {
        return System.console() != null;
    }
}
