package dev.gmp.agent.manage;

import java.lang.reflect.Method;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads monitors from {@code jdk.internal.vm.ThreadSnapshot}, as the JDK's thread dump does. */
final class Jdk25Monitors implements Monitors {
    private static final Class<?> SNAPSHOT = Class.forName(Object.class.getModule(), "jdk.internal.vm.ThreadSnapshot");
    private static final Method OF = method("of", Thread.class);
    private static final Method THREAD_STATE = method("threadState");
    private static final Method STACK_TRACE = method("stackTrace");
    private static final Method BLOCKED_ON = method("blockedOn");
    private static final Method OWNED_MONITORS_AT = method("ownedMonitorsAt", int.class);

    /** Only holders that wait for a lock themselves: no other can be in a deadlock. */
    private final IdentityHashMap<Object, Thread> holders = new IdentityHashMap<>();

    Jdk25Monitors(Consumer<Consumer<Thread>> threads) {
        threads.accept(thread -> {
            if (thread.getState() == Thread.State.BLOCKED || Wait.onConcurrentLock(thread) != null) {
                recordMonitorsOf(thread);
            }
        });
    }

    @Override
    public @Nullable Wait waitOf(Thread blocked) {
        Object snapshot = holders.isEmpty() ? null : call(OF, null, blocked);
        if (snapshot == null || call(THREAD_STATE, snapshot) != Thread.State.BLOCKED) {
            return null;
        }
        Object monitor = call(BLOCKED_ON, snapshot);
        Thread holder = holders.get(monitor);
        return holder == null
                ? null
                : new Wait(blocked, "the monitor of a " + monitor.getClass().getName(), holder);
    }

    private void recordMonitorsOf(Thread thread) {
        Object snapshot = call(OF, null, thread);
        if (snapshot != null) {
            int frames = ((StackTraceElement[]) call(STACK_TRACE, snapshot)).length;
            // Depth -1 has the monitors that were entered through JNI.
            for (int depth = -1; depth < frames; depth++) {
                ((Stream<?>) call(OWNED_MONITORS_AT, snapshot, depth))
                        .filter(Objects::nonNull)
                        .forEach(monitor -> holders.put(monitor, thread));
            }
        }
    }

    private static Object call(Method method, @Nullable Object snapshot, Object... arguments) {
        try {
            return method.invoke(snapshot, arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Method method(String name, Class<?>... parameters) {
        try {
            Method method = SNAPSHOT.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
