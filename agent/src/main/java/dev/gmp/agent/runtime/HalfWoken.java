package dev.gmp.agent.runtime;

import java.lang.reflect.Field;
import jdk.internal.vm.GmpBridge;

/**
 * Finishes the wake-ups that a stack overflow cut short. The JDK sets the permit, changes the state and submits, each
 * with a call, and no later {@code unpark} makes up for a step that was missed.
 */
final class HalfWoken {
    private static final Field LIST = listField();
    private static final Object BASE = Jdk.UNSAFE.staticFieldBase(LIST);
    private static final long OFFSET = Jdk.UNSAFE.staticFieldOffset(LIST);

    private HalfWoken() {}

    static void finish() {
        if (GmpBridge.halfWoken == null) {
            return;
        }
        Object[] node = (Object[]) Jdk.UNSAFE.getAndSetReference(BASE, OFFSET, null);
        for (; node != null; node = (Object[]) node[1]) {
            wake((Thread) node[0]);
        }
    }

    /** Allocates nothing. Any wait may end early, and a runnable thread may be submitted twice. */
    static void wake(Thread thread) {
        VirtualTask task = Jdk.taskOf(thread);
        if (task != null && makeRunnable(thread)) {
            Jdk.schedulerOf(thread).execute(task);
        }
    }

    private static boolean makeRunnable(Thread thread) {
        int state = Jdk.state(thread);
        return switch (state) {
            case Jdk.PARKED, Jdk.TIMED_PARKED -> Jdk.changeState(thread, state, Jdk.UNPARKED);
            case Jdk.BLOCKED, Jdk.WAIT, Jdk.TIMED_WAIT -> Jdk.changeState(thread, state, Jdk.UNBLOCKED);
            case Jdk.PINNED, Jdk.TIMED_PINNED -> {
                Jdk.UNSAFE.unpark(Jdk.carrierOf(thread));
                yield false;
            }
            default -> Jdk.isUnmounted(state);
        };
    }

    private static Field listField() {
        try {
            return GmpBridge.class.getField("halfWoken");
        } catch (NoSuchFieldException e) {
            throw new LinkageError("the bridge is from another build", e);
        }
    }
}
