package dev.gmp.scheduler;

/** What sysmon sleeps on. Any thread can move the wake-up time, ideally without waking the sleeper. */
public interface Alarm {
    /** Replaces the wake-up time. */
    void set(long delayNanos);

    /** Sleeps until the time set; may return early. One thread at a time. */
    void await();
}
