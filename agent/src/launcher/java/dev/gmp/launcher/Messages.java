package dev.gmp.launcher;

import java.lang.reflect.InvocationTargetException;

/** What the launcher says: one line on stderr, whatever the text holds. */
final class Messages {
    private Messages() {}

    static void print(String message) {
        System.err.println("gmp: " + message.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "));
    }

    static void exit(String message) {
        print(message);
        System.exit(1);
    }

    /** The agent's own refusals are whole sentences; anything else needs its type to make sense. */
    static String describe(Throwable failure) {
        boolean wrapper =
                failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError;
        if (wrapper && failure.getCause() != null) {
            return describe(failure.getCause());
        }
        boolean refusal = failure instanceof UnsupportedOperationException
                || failure instanceof IllegalStateException
                || failure instanceof IllegalArgumentException;
        return refusal && failure.getMessage() != null ? failure.getMessage() : failure.toString();
    }
}
