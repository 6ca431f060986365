package dev.gmp.scheduler;

/**
 * How sysmon has changed an M's priority and CPUs.
 *
 * <p>Sysmon raises a flag before it changes anything and then reads the M's side; the M writes its side and then reads
 * the flag. So an M never goes back to work demoted without knowing, and never starts a thread as it is being changed.
 */
final class Tuning {
    /** Set once by the M as it starts. */
    volatile Kernel.OsThread thread = new BlindKernel();

    volatile boolean enrolled;

    /** Sysmon's: what is in force. */
    int demotion;

    boolean prompt;
    boolean confined;

    /** Written by sysmon. */
    private volatile boolean demoted;

    /** Written by sysmon: whether anything differs from the process's own settings, or is about to. */
    private volatile boolean changed;

    /** As {@link #changed}, but false if only the priority is lower, which is for good. */
    private volatile boolean restorable;

    /** Written by the M. */
    private volatile boolean shielded;

    boolean isDemoted() {
        return demoted;
    }

    /** Keeps sysmon off while the M starts a thread. False if anything differs from the process's own settings. */
    boolean tryShield() {
        shielded = true;
        return keepShield(!changed);
    }

    /** Keeps sysmon off for as long as a G is locked here. False while sysmon has something to put back. */
    boolean tryHandOver() {
        shielded = true;
        return keepShield(!restorable);
    }

    private boolean keepShield(boolean keep) {
        shielded = keep;
        return keep;
    }

    void unshield() {
        shielded = false;
    }

    /** By sysmon, which has seen {@code word} in the M's tenure. It tries again later if this changes nothing. */
    void apply(int newDemotion, boolean newPrompt, boolean newConfined, Tenure tenure, long word) {
        if (newDemotion == demotion && newPrompt == prompt && newConfined == confined) {
            return;
        }
        changed = true;
        restorable = true;
        if (newDemotion > 0 && !demoted) {
            demoted = true;
            if (tenure.word != word || shielded) {
                demoted = false;
                settle();
                return;
            }
        }
        if (!shielded) {
            if (newDemotion != demotion || newPrompt != prompt) {
                demotion = newDemotion;
                prompt = newPrompt;
                thread.setPriority(demotion, prompt);
            }
            if (newConfined != confined) {
                confined = newConfined;
                thread.setConfined(confined);
            }
        }
        settle();
    }

    private void settle() {
        restorable = prompt || confined;
        changed = demotion > 0 || restorable;
    }
}
