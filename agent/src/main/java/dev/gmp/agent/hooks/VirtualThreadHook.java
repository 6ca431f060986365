package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Code.runtime;
import static dev.gmp.agent.hooks.Code.runtimeUnderTop;
import static dev.gmp.agent.hooks.Edit.Place.AFTER_CALL;
import static dev.gmp.agent.hooks.Edit.Place.BEFORE_CALL;
import static dev.gmp.agent.hooks.Edit.Place.BEFORE_STORE;
import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_CALL;
import static dev.gmp.agent.hooks.Edit.Place.OVERFLOW;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ICONST_1;
import static net.bytebuddy.jar.asm.Opcodes.LLOAD;

/**
 * {@code java.lang.VirtualThread}: gives new threads the agent's scheduler, with a G in place of their {@code
 * runContinuation}; moves their timeouts to the Ps' timers; and tells the M when they mount, stop and pin. The JDK's own
 * protocol of states and permits stays as it is.
 */
final class VirtualThreadHook {
    private static final String CONSTRUCTOR = "<init>(Ljava/util/concurrent/Executor;";

    private VirtualThreadHook() {}

    static Hook create() {
        Code scheduler = runtimeUnderTop()
                .staticField("DEFAULT_SCHEDULER", "Ljava/util/concurrent/ForkJoinPool;")
                .bridge("chooseScheduler");
        Code task = runtimeUnderTop()
                .loadThis()
                .field("scheduler", "Ljava/util/concurrent/Executor;")
                .bridge("chooseTask");
        Code pinnedParkEnds = runtime().op(ICONST_1).bridge("blockingEnds");
        Code halfWoken = Code.prependThisTo("halfWoken");
        Hook hook = new Hook("java/lang/VirtualThread")
                .with(Edit.at(BEFORE_STORE, CONSTRUCTOR, "scheduler", scheduler))
                .with(Edit.at(BEFORE_STORE, CONSTRUCTOR, "runContinuation", task))
                .with(Edit.guard(
                        "run()V", runtime().bridge("isBareCarrier"), new Code().call("runContinuation", "()V")))
                .with(Edit.at(BEFORE_CALL, "runContinuation()", "mount()", task().bridge("mounting")))
                .with(Edit.at(BEFORE_CALL, "runContinuation()", "afterDone()", task().bridge("ended")))
                .with(Edit.atEntry("afterYield()", task().field("state", "I").bridge("unmounted")))
                .with(Edit.atReturn("yieldContinuation()", task().bridge("resumed")))
                .with(Edit.at(
                        INSTEAD_OF_CALL, "parkNanos(J)", "nanoTime()", runtime().bridge("parkClock")))
                .with(Edit.atEntry("sleepNanos(J)", runtime().bridge("sleeping")))
                .with(Edit.at(OVERFLOW, "unpark(", "", halfWoken))
                .with(Edit.at(OVERFLOW, "interrupt()", "", halfWoken))
                .with(Edit.atEntry("tryYield()", runtime().bridge("yielding")))
                .with(Edit.at(
                        BEFORE_CALL,
                        "parkOnCarrierThread(",
                        "park(ZJ)",
                        runtime().bridge("pinnedParkBegins")))
                .with(Edit.at(AFTER_CALL, "parkOnCarrierThread(", "park(ZJ)", pinnedParkEnds));
        Code owned = task().bridge("owns");
        if (!JDK_25) {
            return hook.with(
                    Edit.guard("scheduleUnpark(J)", owned, task().load(LLOAD, 1).bridge("setTimerOnUnmount")));
        }
        Code setTimer = task().load(ALOAD, 1).load(LLOAD, 2).load(ALOAD, 4).bridge("setTimer");
        return hook.with(Edit.guard("schedule(Ljava/lang/Runnable;JLjava/util/concurrent/TimeUnit;)", owned, setTimer))
                .with(Edit.at(
                        BEFORE_CALL,
                        "unblockVirtualThreads()",
                        "takeVirtualThreadListToUnblock(",
                        runtime().bridge("unblockerIdles")))
                .with(Edit.guard(
                        "defaultScheduler()",
                        runtime().bridge("isActive"),
                        runtime().bridge("defaultScheduler")));
    }

    private static Code task() {
        return runtime().field("runContinuation", "Ljava/lang/Runnable;");
    }
}
