package dev.gmp.agent.hooks;

import static dev.gmp.agent.Compatibility.JDK_25;
import static dev.gmp.agent.hooks.Code.runtime;
import static net.bytebuddy.jar.asm.Opcodes.ACONST_NULL;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.ILOAD;
import static net.bytebuddy.jar.asm.Opcodes.LLOAD;

/** {@code sun.nio.ch.Poller}: keeps its threads from starting, and sends every wait to the agent's poller. */
final class PollerHook {
    static final String POLL = "poll(IIJLjava/util/function/BooleanSupplier;)V";
    static final String POLL_SELECTOR = "pollSelector(IJ)V";

    private PollerHook() {}

    static Hook create() {
        Code polling = runtime().bridge("isPolling");
        Code poll = new Code().load(ILOAD, 0).load(ILOAD, 1).load(LLOAD, 2).load(ALOAD, 4);
        Code stop = runtime().load(ILOAD, 0).load(ILOAD, 1).bridge("stopWaiting");
        Hook hook = new Hook("sun/nio/ch/Poller")
                .with(Edit.guard("<clinit>", runtime().bridge("replacesJdkPollers"), new Code()))
                .with(Edit.guard(POLL, polling, poll.op(ACONST_NULL).bridge("poll")))
                .with(Edit.guard("stopPoll(II)V", stop, new Code()));
        Code pollSelector = new Code().load(ILOAD, 0).load(LLOAD, 1).op(ACONST_NULL);
        return JDK_25 ? hook.with(Edit.guard(POLL_SELECTOR, polling, pollSelector.bridge("pollSelector"))) : hook;
    }
}
