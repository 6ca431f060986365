package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_CALL;
import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_LOCKED_CALL;
import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_STORE;
import static net.bytebuddy.jar.asm.Opcodes.POP;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/**
 * Takes out the JDK's memory fences that order nothing. Fences and atomic instructions are about half the cost of
 * starting or switching a thread, and a volatile store needs its fence only if a load must not pass it.
 */
final class Fences {
    private static final Class<?> VIRTUAL_THREAD = Class.forName(Object.class.getModule(), "java.lang.VirtualThread");

    private Fences() {}

    /** No other thread can see a virtual thread that is being constructed. */
    static List<Edit> inThread() {
        String constructor = "<init>(Ljava/lang/String;IZ)";
        return List.of(
                Edit.at(INSTEAD_OF_STORE, constructor, "name", store("putPlain", Thread.class, "name")),
                Edit.at(
                        INSTEAD_OF_STORE,
                        constructor,
                        "contextClassLoader",
                        store("putPlain", Thread.class, "contextClassLoader")));
    }

    static List<Edit> inVirtualThread() {
        List<Edit> edits = new ArrayList<>();
        // A waker treats a thread that is about to stop as a running one. The state after the unmount keeps its fence.
        Code state = store("releaseInt", VIRTUAL_THREAD, "state");
        for (String stopping : List.of("park()", "parkNanos(J)", "tryYield()")) {
            edits.add(Edit.at(INSTEAD_OF_CALL, stopping, "setState(I)", state));
        }
        // The mount's own fence follows, before the thread can look at what it was waiting for.
        Code parkPermit = store("releaseBoolean", VIRTUAL_THREAD, "parkPermit");
        edits.add(Edit.at(INSTEAD_OF_CALL, "runContinuation()", "setParkPermit(Z)", parkPermit));
        if (JDK_25) {
            Code blockPermit = store("releaseBoolean", VIRTUAL_THREAD, "blockPermit");
            edits.add(Edit.at(INSTEAD_OF_STORE, "runContinuation()", "blockPermit", blockPermit));
        }
        // A thread that gives itself a permit races with nobody.
        edits.add(Edit.at(INSTEAD_OF_CALL, "sleepNanos(J)", "setParkPermit(Z)", parkPermit));
        // See Interrupters.
        Code leave = new Code().op(POP).op(POP).loadRuntime().loadThis().bridge("leaveCarrier");
        edits.add(Edit.at(INSTEAD_OF_LOCKED_CALL, "unmount()", "setCarrierThread(", leave));
        Code carriersState = Code.runtimeUnderTop().loadThis().bridge("stateOfCarrier");
        edits.add(Edit.at(INSTEAD_OF_CALL, "threadState()", "threadState()", carriersState));
        return edits;
    }

    /** For an object and a value on the stack. */
    private static Code store(String how, Class<?> owner, String field) {
        return new Code()
                .constant(Unsafe.getUnsafe().objectFieldOffset(owner, field))
                .bridge(how);
    }
}
