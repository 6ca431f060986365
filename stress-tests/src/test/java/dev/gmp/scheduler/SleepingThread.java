package dev.gmp.scheduler;

/** An OS thread that is asleep in the kernel, and remembers its priority. */
final class SleepingThread implements Kernel.OsThread {
    volatile int demotion;

    @Override
    public long cpuNanos() {
        return 0;
    }

    @Override
    public boolean isAsleep() {
        return true;
    }

    @Override
    public void setPriority(int levels, boolean prompt) {
        demotion = levels;
    }

    @Override
    public void setConfined(boolean confined) {}
}
