package dev.gmp.agent.runtime;

import dev.gmp.scheduler.Scheduler;
import dev.gmp.scheduler.Tracer;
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

    static void finish(Scheduler scheduler) {
        if (GmpBridge.halfWoken == null) {
            return;
        }
        Object[] node = (Object[]) Jdk.UNSAFE.getAndSetReference(BASE, OFFSET, null);
        for (; node != null; node = (Object[]) node[1]) {
            Thread thread = (Thread) node[0];
            VirtualTask task = Jdk.taskOf(thread);
            if (task != null && makeRunnable(thread)) {
                scheduler.submit(task, null, Tracer.Wake.THREAD);
            }
        }
    }

    /** A park may always end early, and a runnable thread may be submitted twice. */
    private static boolean makeRunnable(Thread thread) {
        int state = Jdk.state(thread);
        return switch (state) {
            case Jdk.PARKED, Jdk.TIMED_PARKED -> Jdk.changeState(thread, state, Jdk.UNPARKED);
            case Jdk.WAIT, Jdk.TIMED_WAIT -> thread.isInterrupted() && Jdk.changeState(thread, state, Jdk.UNBLOCKED);
            case Jdk.PINNED, Jdk.TIMED_PINNED -> {
                Jdk.UNSAFE.unpark(Jdk.carrierOf(thread));
                yield false;
            }
            default -> state == Jdk.UNPARKED || state == Jdk.UNBLOCKED;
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
