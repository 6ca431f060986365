package dev.gmp.scheduler;

/** A kernel to which a parked thread is asleep, and which charges no CPU time. */
final class JavaKernel implements Kernel {
    @Override
    public OsThread currentThread() {
        Thread thread = Thread.currentThread();
        return new OsThread() {
            @Override
            public long cpuNanos() {
                return 0;
            }

            @Override
            public boolean isAsleep() {
                return thread.getState() != Thread.State.RUNNABLE;
            }

            @Override
            public void setPriority(int demotion, boolean prompt) {}

            @Override
            public void setConfined(boolean confined) {}
        };
    }

    @Override
    public boolean beginConfinement(int cpus) {
        return false;
    }

    @Override
    public void endConfinement() {}
}
