package dev.gmp.scheduler;

/** Stands in where the OS cannot be reached: every thread seems to compute, so each loses its P after a slice. */
public final class BlindKernel implements Kernel, Kernel.OsThread {
    public BlindKernel() {}

    @Override
    public OsThread currentThread() {
        return this;
    }

    @Override
    public boolean beginConfinement(int cpus) {
        return false;
    }

    @Override
    public void endConfinement() {}

    @Override
    public long cpuNanos() {
        return Clock.now();
    }

    @Override
    public boolean isAsleep() {
        return false;
    }

    @Override
    public void setPriority(int demotion, boolean prompt) {}

    @Override
    public void setConfined(boolean confined) {}
}
