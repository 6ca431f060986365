package dev.gmp.it.scenario;

/** A {@link Runnable} that may throw. */
public interface Job {
    void run() throws Exception;

    /** One of several jobs, told apart by their index. */
    interface Numbered {
        void run(int index) throws Exception;
    }
}
