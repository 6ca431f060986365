package dev.gmp.cli;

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

    /** Whether a person is watching, so that progress may be shown and the screen redrawn. */
    @SuppressWarnings("SystemConsoleNull") // null when redirected on both 21 and 25; isTerminal is not in 21
    public static boolean isInteractive() {
        return System.console() != null;
    }
}
