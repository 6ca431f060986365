package dev.gmp.scheduler;

/** What preemption needs from the OS. A step that the OS lacks or refuses does nothing. */
public interface Kernel {
    OsThread currentThread();

    /** Chooses the CPUs for {@link OsThread#setConfined}; false if there is no need or no way to confine. */
    boolean beginConfinement(int cpus);

    /** Called once no thread is confined any more. */
    void endConfinement();

    /** One thread, as the OS sees it. Only sysmon steers threads other than itself. */
    interface OsThread {
        long cpuNanos();

        /** Whether it waits for something other than a CPU. */
        boolean isAsleep();

        /**
         * Sets how the kernel ranks it.
         *
         * @param demotion nice levels below the process's own
         * @param prompt whether it should get a CPU soon after it wakes, for a short turn
         */
        void setPriority(int demotion, boolean prompt);

        void setConfined(boolean confined);
    }
}
