package dev.gmp.scheduler;

/** Where an idle M sleeps, and where the Ms learn of ready sockets. */
public interface Poller {
    /** False until something has waited for a descriptor: until then there is no need to poll. */
    boolean inUse();

    /** Whether {@link Session#collect} would find something. Takes nothing. */
    boolean hasEvents();

    /** Sleeps until there are events, {@link #interrupt} is called or the time is up. One thread at a time. */
    void await(long nanos);

    /** Ends the current {@link #await}, or else the next. */
    void interrupt();

    /** How many threads are parked on descriptors. It may take a while. */
    int waiters();

    Session openSession();

    /** One thread's way to take events. */
    interface Session {
        /** Takes a batch of events without blocking, and says how many. */
        int collect();

        /** Wakes the threads that wait for the events just collected. */
        void deliver();

        void close();
    }
}
