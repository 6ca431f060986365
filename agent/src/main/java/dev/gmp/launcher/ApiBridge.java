package dev.gmp.launcher;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the agent and {@code dev.gmp.Gmp} meet. Neither can link to this class, so both use reflection. */
public final class ApiBridge {
    /** Written once, by premain. */
    private static volatile @Nullable Supplier<Map<String, Object>> backend;

    private ApiBridge() {}

    public static void publish(Supplier<Map<String, Object>> installed) {
        backend = installed;
    }

    /** The library's operations by name; none if the scheduler is not installed. */
    public static Map<String, Object> operations() {
        Supplier<Map<String, Object>> installed = backend;
        return installed == null ? Map.of() : installed.get();
    }
}
