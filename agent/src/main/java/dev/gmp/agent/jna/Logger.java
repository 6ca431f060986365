package dev.gmp.agent.jna;

/**
 * Stands in for {@code java.util.logging.Logger}, whose first use would fix the log manager before the application has
 * chosen one. It drops everything: JNA throws what matters.
 */
public final class Logger {
    private static final Logger SILENT = new Logger();

    private Logger() {}

    public static Logger getLogger(String name) {
        return SILENT;
    }

    public boolean isLoggable(Level level) {
        return false;
    }

    public void log(Level level, String message) {}

    public void log(Level level, String message, Object parameter) {}

    public void log(Level level, String message, Object[] parameters) {}

    public void log(Level level, String message, Throwable thrown) {}
}
