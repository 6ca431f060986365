package dev.gmp.agent.hooks;

/** Calls that may block, so that their callers expect others to run meanwhile. A thread yields there on request. */
final class YieldHooks {
    private YieldHooks() {}

    static Hook locks() {
        return yieldAt("java/util/concurrent/locks/ReentrantLock", "lock()V", "lockInterruptibly()V");
    }

    static Hook files() {
        return yieldAt("sun/nio/ch/FileChannelImpl", "read(Ljava/nio/ByteBuffer;)", "write(Ljava/nio/ByteBuffer;)");
    }

    private static Hook yieldAt(String className, String... methods) {
        Hook hook = new Hook(className);
        for (String method : methods) {
            hook.with(Edit.atEntry(method, Code.runtime().bridge("mayYield")));
        }
        return hook;
    }
}
