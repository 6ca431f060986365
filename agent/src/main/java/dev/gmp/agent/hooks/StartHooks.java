package dev.gmp.agent.hooks;

import static dev.gmp.agent.hooks.Edit.Place.INSTEAD_OF_CALL;

/** The two native calls that clone a thread, and would pass a demoted carrier's nice value and CPU mask on. */
final class StartHooks {
    private StartHooks() {}

    static Hook threads() {
        Code start = Code.runtimeUnderTop().bridge("startThread");
        return new Hook("java/lang/Thread").with(Edit.at(INSTEAD_OF_CALL, "start(", "start0()V", start));
    }

    static Hook processes() {
        Code start = new Code().bridge("forkAndExec");
        return new Hook("java/lang/ProcessImpl")
                .with(Edit.at(INSTEAD_OF_CALL, "<init>(", "forkAndExec(I[B[B[BI[BI[B[IZ)I", start));
    }
}
