package dev.gmp.scheduler;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Whether an M still has its P.
 *
 * <p><b>The retake protocol.</b> One word holds a run number and a state. The M touches its P only while {@code
 * SCHEDULING}, and runs foreign code only while not. Sysmon can move it from {@code RUNNING} to {@code BLOCKED} or
 * {@code HOG}, and then owns the P; the M finds out when its own move back to {@code SCHEDULING} fails. The run number
 * keeps sysmon from acting on what it saw of an earlier run.
 */
final class Tenure extends Padded {
    static final int SCHEDULING = 0;
    static final int RUNNING = 1;
    static final int BLOCKED = 2;
    static final int HOG = 3;

    private static final int STATE_BITS = 3;
    private static final VarHandle WORD = Fields.handle(MethodHandles.lookup(), "word", long.class);

    /** Package-private so that a handler of a stack overflow can leave {@code SCHEDULING} without a call. */
    volatile long word;

    /** The M's own copy of the run number. */
    long run;

    static int state(long word) {
        return (int) word & STATE_BITS;
    }

    static long run(long word) {
        return word & ~STATE_BITS;
    }

    static boolean isDetached(long word) {
        return state(word) >= BLOCKED;
    }

    /** By the M, from {@code SCHEDULING}. */
    void beginRun() {
        run += STATE_BITS + 1;
        resumeRun();
    }

    /** By the M, from {@code SCHEDULING}. */
    void resumeRun() {
        WORD.setRelease(this, run | RUNNING);
    }

    /** By the M. False if it has lost its P. */
    boolean tryBeginScheduling() {
        return WORD.compareAndSet(this, run | RUNNING, run);
    }

    /** By the M, once it has lost its P. Returns the state that it leaves. */
    int endDetachment() {
        return state((long) WORD.getAndSet(this, run));
    }

    boolean tryMove(long seen, int state) {
        return WORD.compareAndSet(this, seen, run(seen) | state);
    }
}
