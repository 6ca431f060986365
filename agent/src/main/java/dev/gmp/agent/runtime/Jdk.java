package dev.gmp.agent.runtime;

import dev.gmp.agent.Compatibility;
import java.util.concurrent.Executor;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;
import org.jspecify.annotations.Nullable;

/** The private parts of {@code java.lang.VirtualThread}. Loading this class fails if they are not as expected. */
final class Jdk {
    static final Unsafe UNSAFE = Unsafe.getUnsafe();
    static final JavaLangAccess LANG = SharedSecrets.getJavaLangAccess();

    /** On JDK 21 a monitor pins. */
    static final boolean MONITORS_UNMOUNT = Compatibility.JDK_25;

    // VirtualThread's states, which the JVM shares and so cannot change within a release.
    static final int NEW = 0;
    static final int STARTED = 1;
    static final int PARKING = 3;
    static final int PARKED = 4;
    static final int PINNED = 5;
    static final int TIMED_PARKING = 6;
    static final int TIMED_PARKED = 7;
    static final int TIMED_PINNED = 8;
    static final int UNPARKED = 9;
    static final int YIELDING = 10;
    static final int YIELDED = 11;
    static final int BLOCKED = 13;
    static final int UNBLOCKED = 14;
    static final int WAITING = 15;
    static final int WAIT = 16;
    static final int TIMED_WAITING = 17;
    static final int TIMED_WAIT = 18;
    static final int SUSPENDED = 1 << 8;

    /** JVMTI_THREAD_STATE_PARKED. */
    private static final int STATUS_PARKED = 0x200;

    private static final Class<?> VIRTUAL_THREAD = jdkClass("java.lang.VirtualThread");
    private static final long HOLDER = UNSAFE.objectFieldOffset(Thread.class, "holder");
    private static final long STATUS =
            UNSAFE.objectFieldOffset(jdkClass("java.lang.Thread$FieldHolder"), "threadStatus");
    private static final long STATE = UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "state");
    private static final long CARRIER = UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "carrierThread");
    private static final long INTERRUPT_LOCK = UNSAFE.objectFieldOffset(Thread.class, "interruptLock");
    private static final long SCHEDULER = UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "scheduler");
    private static final long TASK = UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "runContinuation");
    private static final long ON_WAITING_LIST =
            MONITORS_UNMOUNT ? UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "onWaitingList") : 0;
    private static final long BLOCK_PERMIT =
            MONITORS_UNMOUNT ? UNSAFE.objectFieldOffset(VIRTUAL_THREAD, "blockPermit") : 0;

    static {
        // Resolves the class now: later the heap or the stack may be full.
        VM.toThreadState(0);
    }

    private Jdk() {}

    static @Nullable Carrier currentCarrier() {
        return LANG.currentCarrierThread() instanceof Carrier carrier ? carrier : null;
    }

    static @Nullable VirtualTask taskOf(Thread thread) {
        return VIRTUAL_THREAD.isInstance(thread) && UNSAFE.getReference(thread, TASK) instanceof VirtualTask task
                ? task
                : null;
    }

    static Executor schedulerOf(Thread thread) {
        return (Executor) UNSAFE.getReference(thread, SCHEDULER);
    }

    static int state(Thread thread) {
        return UNSAFE.getIntVolatile(thread, STATE);
    }

    /** Of a platform thread. */
    static Thread.State stateIgnoringParks(Thread thread) {
        int status = UNSAFE.getIntVolatile(UNSAFE.getReference(thread, HOLDER), STATUS);
        return (status & STATUS_PARKED) != 0 ? Thread.State.RUNNABLE : VM.toThreadState(status);
    }

    /** Whether a thread in that state has run, and is now wholly off its carrier. */
    static boolean isUnmounted(int state) {
        return switch (state) {
            case PARKED, TIMED_PARKED, UNPARKED, YIELDED, BLOCKED, UNBLOCKED, WAIT, TIMED_WAIT -> true;
            default -> false;
        };
    }

    static @Nullable Thread carrierOf(Thread thread) {
        return (Thread) UNSAFE.getReferenceVolatile(thread, CARRIER);
    }

    static void clearCarrier(Thread thread) {
        UNSAFE.putReferenceRelease(thread, CARRIER, null);
    }

    static Object interruptLock(Thread thread) {
        return UNSAFE.getReference(thread, INTERRUPT_LOCK);
    }

    static boolean changeState(Thread thread, int from, int to) {
        return UNSAFE.compareAndSetInt(thread, STATE, from, to);
    }

    /** Whether the JVM has chosen the thread to try for a monitor, and the JDK's unblocker has yet to pass that on. */
    static boolean awaitsUnblocker(Thread thread) {
        return state(thread) == BLOCKED && UNSAFE.getBooleanVolatile(thread, ON_WAITING_LIST);
    }

    /** A method handle would allocate at its 128th call, and lose the thread if the heap were full just then. */
    @SuppressWarnings("DoNotCall") // hooked: on a bare carrier, this is the thread's runContinuation
    static void runContinuation(Thread thread) {
        thread.run();
    }

    /** Takes the unblocker's steps, and says whether the thread must now be submitted. */
    static boolean unblock(Thread thread) {
        UNSAFE.putBooleanVolatile(thread, BLOCK_PERMIT, true);
        return changeState(thread, BLOCKED, UNBLOCKED);
    }

    private static Class<?> jdkClass(String name) {
        try {
            return Class.forName(name, false, null);
        } catch (ClassNotFoundException e) {
            throw new LinkageError("this JDK has no " + name, e);
        }
    }
}
