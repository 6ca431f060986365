package dev.gmp.agent.jna;

/**
 * Stands in for JNA's cleaner, whose thread would stay for good and die noisily on a full heap. What the agent has JNA
 * allocate, it needs until the JVM exits.
 */
public final class Cleaner {
    private static final Cleaner INSTANCE = new Cleaner();

    private Cleaner() {}

    public static Cleaner getCleaner() {
        return INSTANCE;
    }

    public Cleanable register(Object owner, Runnable action) {
        return new Cleanable() {
            @Override
            public void clean() {
                action.run();
            }
        };
    }

    /** For closing something by hand. */
    public interface Cleanable {
        void clean();
    }
}
