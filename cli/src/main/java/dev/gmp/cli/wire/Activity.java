package dev.gmp.cli.wire;

/** What a virtual thread is doing. */
public enum Activity {
    /** Computes, and has kept its carrier past its slice. */
    HOG("computing"),
    /** Blocks its carrier in native code or a system call. */
    NATIVE("in a blocking call"),
    RUNNING("running"),
    RUNNABLE("runnable"),
    MONITOR("blocked on a monitor"),
    WAITING("waiting"),
    TIMED_WAITING("waiting with a timeout");

    private final String words;

    Activity(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}
