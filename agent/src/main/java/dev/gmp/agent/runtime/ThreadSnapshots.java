package dev.gmp.agent.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes the snapshots behind JDK 25's thread dumps. The JVM's own routine crashes if the thread mounts or unmounts
 * meanwhile (JDK-8364343), so it gets only threads that are held still. A mounted one cannot be held, and is described
 * without its monitors.
 */
final class ThreadSnapshots {
    private final Class<?> type = Class.forName("jdk.internal.vm.ThreadSnapshot", false, null);
    private final Method create = type.getDeclaredMethod("create", Thread.class);

    ThreadSnapshots() throws ReflectiveOperationException {
        create.setAccessible(true);
    }

    /** Null if the thread has ended. */
    @Nullable
    Object take(Thread thread) throws ReflectiveOperationException {
        if (!thread.isVirtual() || thread.equals(Thread.currentThread())) {
            return create(thread);
        }
        try {
            return takeVirtual(thread);
        } catch (VirtualMachineError e) {
            // It may have been woken while it was held, and not submitted again.
            HalfWoken.wake(thread);
            throw e;
        }
    }

    private @Nullable Object takeVirtual(Thread thread) throws ReflectiveOperationException {
        while (thread.getState() != Thread.State.TERMINATED) {
            int state = Jdk.state(thread);
            if (Jdk.isUnmounted(state) && Jdk.changeState(thread, state, state | Jdk.SUSPENDED)) {
                return takeSuspended(thread, state);
            }
            StackTraceElement[] stack = thread.getStackTrace();
            Thread carrier = Jdk.carrierOf(thread);
            if (carrier != null || state <= Jdk.STARTED) {
                return describe(thread, stack, carrier);
            }
        }
        return null;
    }

    private @Nullable Object takeSuspended(Thread thread, int state) throws ReflectiveOperationException {
        try {
            return create(thread);
        } finally {
            Jdk.changeState(thread, state | Jdk.SUSPENDED, state);
            // For its last step, which submits a thread that was woken while it was held.
            var unused = thread.getStackTrace();
        }
    }

    private @Nullable Object create(Thread thread) throws IllegalAccessException {
        try {
            return create.invoke(null, thread);
        } catch (InvocationTargetException e) {
            Jdk.UNSAFE.throwException(e.getCause());
            return null;
        }
    }

    private Object describe(Thread thread, StackTraceElement[] stack, @Nullable Thread carrier)
            throws ReflectiveOperationException {
        Object snapshot = Jdk.UNSAFE.allocateInstance(type);
        set(snapshot, "name", thread.getName());
        set(snapshot, "threadStatus", jvmtiStatus(thread.getState()));
        set(snapshot, "stackTrace", stack);
        set(snapshot, "carrierThread", carrier);
        set(snapshot, "blockerObject", LockSupport.getBlocker(thread));
        return snapshot;
    }

    private static int jvmtiStatus(Thread.State state) {
        return switch (state) {
            case NEW -> 0;
            case TERMINATED -> 0x2;
            case RUNNABLE -> 0x4;
            case WAITING -> 0x10;
            case TIMED_WAITING -> 0x20;
            case BLOCKED -> 0x400;
        };
    }

    private void set(Object snapshot, String name, @Nullable Object value) throws ReflectiveOperationException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        field.set(snapshot, value);
    }
}
