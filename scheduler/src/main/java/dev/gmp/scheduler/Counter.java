package dev.gmp.scheduler;

/** What the scheduler counts. */
public enum Counter {
    TASKS_CREATED,
    TASKS_ENDED,
    /** Times that a G was given an M. */
    RUNS,
    /** Pushes to and takes from the global queues; a batch counts once. */
    GLOBAL_QUEUE_OPERATIONS,
    /** Looks into another P's queue that found something to try for. */
    STEAL_ATTEMPTS,
    /** Gs taken from another P. */
    STEALS,
    /** Times that a sleeping M was woken, or a new one asked for. */
    WAKE_UPS,
    MACHINES_STARTED,
    /** Ps that an M gave up because it was about to block. */
    HAND_OFFS,
    /** Ps that sysmon took from a blocked M. */
    RETAKES,
    /** Gs that yielded when asked, or lost their P while computing. */
    PREEMPTIONS,
    TIMERS_FIRED,
    NETWORK_POLLS
}
