package dev.gmp;

import java.util.Map;

/**
 * The way to the agent. Its launcher, which the system class loader always holds, publishes operations by name as
 * JDK types, so any number of copies of this library, in any class loader, reach the one scheduler.
 */
final class Agent {
    private static final Map<?, ?> OPERATIONS = find();

    private Agent() {}

    static boolean isInstalled() {
        return !OPERATIONS.isEmpty();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // the name fixes the type
    static <T> T operation(String name) {
        Object operation = OPERATIONS.get(name);
        if (operation == null) {
            throw new IllegalStateException("Gmp." + name + " needs the gmp agent, which is missing or did not install:"
                    + " start the JVM with -javaagent:gmp-agent.jar");
        }
        return (T) operation;
    }

    private static Map<?, ?> find() {
        try {
            Class<?> bridge = Class.forName("dev.gmp.launcher.ApiBridge", true, ClassLoader.getSystemClassLoader());
            return (Map<?, ?>) bridge.getMethod("operations").invoke(null);
        } catch (ReflectiveOperationException noAgent) {
            return Map.of();
        }
    }
}
