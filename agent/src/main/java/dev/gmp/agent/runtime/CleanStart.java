package dev.gmp.agent.runtime;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * One native call that starts a thread or a process. The child inherits the caller's nice value and CPU mask, so a
 * carrier whose settings sysmon has changed has a clean thread make the call. A locked G's child is meant to
 * inherit from its thread.
 */
final class CleanStart implements Runnable {
    private final Method method;
    private final Object receiver;
    private final Object[] arguments;
    private final Thread caller = Jdk.LANG.currentCarrierThread();
    private @Nullable Object result;
    private @Nullable Throwable failure;
    private volatile boolean done;

    private CleanStart(Method method, Object receiver, Object[] arguments) {
        this.method = method;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    static Method find(Class<?> type, String name) {
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new UnsupportedOperationException(type.getName() + " has no method " + name);
    }

    /** Throws whatever the method throws. */
    static @Nullable Object invoke(Method method, Object receiver, Object... arguments) {
        CleanStart start = new CleanStart(method, receiver, arguments);
        Carrier carrier = Jdk.currentCarrier();
        if (carrier == null || carrier.isLocked()) {
            start.call();
        } else if (carrier.tryBeginStarting()) {
            try {
                start.call();
            } finally {
                carrier.endStarting();
            }
        } else {
            carrier.scheduler().runOnCleanThread(start);
            while (!start.done) {
                // Blocks the carrier, as the call itself would, and leaves the virtual thread's permit alone.
                Jdk.UNSAFE.park(false, 0);
            }
        }
        if (start.failure != null) {
            Jdk.UNSAFE.throwException(start.failure);
        }
        return start.result;
    }

    @Override
    public void run() {
        call();
        done = true;
        Jdk.UNSAFE.unpark(caller);
    }

    private void call() {
        try {
            result = method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            failure = e.getCause();
        } catch (Throwable e) {
            failure = e;
        }
    }
}
