package dev.gmp.agent.jna;

/** Stands in for {@code java.util.logging.Level}. */
public enum Level {
    FINER,
    FINE,
    INFO,
    WARNING,
    SEVERE
}
