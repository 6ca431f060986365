package dev.gmp.agent.hooks;

import static dev.gmp.agent.hooks.Code.runtime;
import static dev.gmp.agent.hooks.Code.runtimeUnderTop;
import static net.bytebuddy.jar.asm.Opcodes.ALOAD;
import static net.bytebuddy.jar.asm.Opcodes.LADD;

/** What every new thread shares with others, and what its starter can keep for itself. */
final class BookkeepingHooks {
    private BookkeepingHooks() {}

    /** The counter of thread ids. */
    static Hook threadIds() {
        Code next = runtime().staticField("NEXT_TID_OFFSET", "J").bridge("nextThreadId");
        return new Hook("java/lang/Thread$ThreadIdentifiers")
                .with(Edit.guard("next()J", runtime().bridge("isOnCarrier"), next));
    }

    /** The set of an executor's live threads. */
    static Hook executors() {
        return new Hook("java/util/concurrent/ThreadPerTaskExecutor")
                .with(Edit.at(
                        Edit.Place.BEFORE_STORE,
                        "<init>",
                        "threads",
                        runtimeUnderTop().bridge("chooseThreadSet")));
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
