package dev.gmp.agent.hooks;

/** {@code ReentrantLock}: callers must expect others to run while they take one, so a thread can yield there on request. */
final class LockHook {
    private LockHook() {}

    static Hook create() {
        return new Hook("java/util/concurrent/locks/ReentrantLock")
                .with(Edit.atEntry("lock()V", Code.runtime().bridge("mayYield")))
                .with(Edit.atEntry("lockInterruptibly()V", Code.runtime().bridge("mayYield")));
    }
}
