package dev.gmp.agent.hooks;

/** {@code ReentrantLock}: taking one might have parked the thread anyway, so it can yield there on request. */
final class LockHook {
    private LockHook() {}

    static Hook create() {
        return new Hook("java/util/concurrent/locks/ReentrantLock")
                .with(Edit.atEntry("lock()V", Code.runtime().bridge("mayYield")))
                .with(Edit.atEntry("lockInterruptibly()V", Code.runtime().bridge("mayYield")));
    }
}
