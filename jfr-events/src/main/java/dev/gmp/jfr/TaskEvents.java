package dev.gmp.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * The tracing events of a G. Each begins at a transition and lasts as long as the state that the G entered there, so a
 * reader needs neither the order of the events nor a table of Gs.
 */
final class TaskEvents {
    private TaskEvents() {}

    @Category({"gmp", "Virtual Threads (G)"})
    @Enabled(false)
    @StackTrace(false)
    abstract static class TaskEvent extends Event {
        @Label("G")
        @Description("Thread id of the virtual thread")
        long g;
    }

    /** A transition, with the place where it was made. */
    abstract static class Transition extends TaskEvent {
        @Label("P")
        @Description("Processor on which this happened, or -1")
        int p;

        @Label("M")
        @Description("Carrier on which this happened (the N of gmp-m-N), or -1")
        int m;

        final void locate(long g, int p, int m) {
            this.g = g;
            this.p = p;
            this.m = m;
        }
    }

    /** A transition into a run queue; it lasts until the G runs. */
    abstract static class Wait extends Transition {
        @Label("Next P")
        @Description("Processor on which the thread then ran, or -1")
        int nextP;

        @Label("Next M")
        @Description("Carrier on which the thread then ran")
        int nextM;
    }

    @Name("gmp.GCreate")
    @Label("G Created")
    @Description("A virtual thread was started. Lasts while it waits for its first run.")
    static final class Create extends Wait {
        @Label("By")
        @Description("Thread id of the thread that started it")
        long by;
    }

    @Name("gmp.GStart")
    @Label("G Running")
    @Description("A virtual thread ran. Lasts until it left its carrier, or the carrier lost or gained a processor.")
    static final class Start extends Transition {
        @Label("Thread")
        @Nullable
        Thread thread;

        @Label("Continued")
        @Description("The thread was running already, and only the processor changed")
        boolean continued;

        @Label("Until")
        @Description("yield, preempt, sleep, socket, lock, monitor, park or end; or release, retake or acquire of a P")
        String until = "";

        /** The part of the run up to a retake. Sysmon leaves it for the M to write, so that it is in the M's lane. */
        transient @Nullable Start beforeRetake;
    }

    @Name("gmp.GYield")
    @Label("G Yielded")
    @Description("A virtual thread gave way by its own choice. Lasts while it waits to run again.")
    static final class Yield extends Wait {}

    @Name("gmp.GPreempt")
    @Label("G Preempted")
    @Description("A virtual thread used up its time slice. Lasts while it waits to run again.")
    static final class Preempt extends Wait {
        @Label("Forced")
        @Description("It did not yield: its processor was retaken, and it runs on without waiting")
        boolean forced;
    }

    @Name("gmp.GBlock")
    @Label("G Blocked")
    @Description("A virtual thread left its carrier to wait for something. Lasts until it was woken.")
    static final class Block extends Transition {
        @Label("Reason")
        @Description("sleep, socket, lock, monitor or park")
        String reason = "";
    }

    @Name("gmp.GUnblock")
    @Label("G Woken")
    @Description("A blocked virtual thread became runnable. Lasts while it waits to run.")
    static final class Unblock extends Wait {
        @Label("Cause")
        @Description("thread, timer, socket or monitor")
        String cause = "";

        @Label("By")
        @Description("Thread id of the thread that woke it, or 0")
        long by;
    }

    @Name("gmp.GSyscall")
    @Label("G Blocking Its Carrier")
    @Description("A virtual thread parked while pinned, or made a blocking JDK call. Lasts as long as the call.")
    @StackTrace(true)
    static final class Syscall extends Transition {}

    @Name("gmp.GSteal")
    @Label("G Stolen")
    @Description("A runnable virtual thread was taken from the queue of another processor.")
    static final class Steal extends Transition {
        @Label("From P")
        int fromP;
    }

    @Name("gmp.GEnd")
    @Label("G Ended")
    @Description("A virtual thread ended.")
    static final class End extends Transition {}

    /** One of a random sample of blocks, with its stack. */
    abstract static class Sample extends TaskEvent {
        @Label("Reason")
        @Description("sleep, socket, lock, monitor or park; for a thread still blocked also syscall or unknown")
        String reason = "";

        @Label("Blocked For")
        @Timespan
        long blocked;

        @Label("Weight")
        @Description("How many such blocks this sample stands for")
        float weight;
    }

    @Name("gmp.GBlockSample")
    @Label("G Block Sample")
    @Description("Where a virtual thread was blocked, written as it resumes. Longer blocks are sampled more often.")
    @StackTrace(true)
    static final class BlockSample extends Sample {}

    @Name("gmp.GStillBlocked")
    @Label("G Still Blocked")
    @Description("A virtual thread that is blocked as a chunk of the recording ends; a sample if there are many.")
    @Period("endChunk")
    static final class StillBlocked extends Sample {
        @Label("Thread")
        @Nullable
        Thread thread;

        @Label("Stack")
        @Description("One frame a line, innermost first")
        String stack = "";
    }
}
