package dev.gmp.agent.hooks;

import static dev.gmp.agent.hooks.Code.runtime;
import static dev.gmp.agent.hooks.Code.runtimeUnderTop;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.LADD;

/** The two things that every new thread shares with all others, and that each M can keep for itself. */
final class BookkeepingHooks {
    private BookkeepingHooks() {}

    /** The counter of thread ids. */
    static Hook threadIds() {
        Code next = runtime().staticField("NEXT_TID_OFFSET", "J").bridge("nextThreadId");
        return new Hook("java/lang/Thread$ThreadIdentifiers")
                .with(Edit.guard("next()J", runtime().bridge("isOnCarrier"), next));
    }

    /** The set of live virtual threads behind thread dumps. */
    static Hook tracking() {
        return new Hook("jdk/internal/vm/ThreadContainers$RootContainer$TrackingRootContainer")
                .with(Edit.guard("onStart(", runtime().load(ALOAD, 1).bridge("track"), new Code()))
                .with(Edit.guard("onExit(", runtime().load(ALOAD, 1).bridge("untrack"), new Code()))
                .with(Edit.atReturn("threads()", runtimeUnderTop().bridge("withTracked")))
                .with(Edit.atReturn(
                        "threadCount()J", runtime().bridge("countTracked").op(LADD)));
    }
}
