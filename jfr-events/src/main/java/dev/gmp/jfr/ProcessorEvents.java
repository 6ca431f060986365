package dev.gmp.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;

/** The tracing events of a P. */
final class ProcessorEvents {
    private ProcessorEvents() {}

    @Category({"gmp", "Processors (P)"})
    @Enabled(false)
    @StackTrace(false)
    abstract static class ProcessorEvent extends Event {}

    /** About one P and its M. */
    abstract static class Ownership extends ProcessorEvent {
        @Label("P")
        @Description("The processor")
        int p;

        @Label("M")
        @Description("The carrier (the N of gmp-m-N), or -1")
        int m;
    }

    @Name("gmp.PAcquire")
    @Label("P Acquired")
    @Description("A carrier took a processor.")
    static final class Acquire extends Ownership {}

    @Name("gmp.PRelease")
    @Label("P Released")
    @Description("A carrier gave its processor up, for want of work or because it was about to block.")
    static final class Release extends Ownership {}

    @Name("gmp.PRetake")
    @Label("P Retaken")
    @Description("Sysmon took a processor from a carrier that had kept it too long.")
    static final class Retake extends Ownership {
        @Label("G")
        @Description("Thread id of the virtual thread that held it, or 0")
        long g;

        @Label("Blocked")
        @Description("The carrier was asleep in the kernel rather than computing")
        boolean blocked;
    }

    @Name("gmp.PResize")
    @Label("Ps Resized")
    @Description("The number of processors changed.")
    static final class Resize extends ProcessorEvent {
        @Label("Before")
        int before;

        @Label("After")
        int after;
    }

    @Name("gmp.PState")
    @Label("P State")
    @Description("Who holds a processor, and what waits on it, as a chunk of the recording begins or ends.")
    @Period("everyChunk")
    static final class State extends Ownership {
        @Label("Queued")
        @Description("Runnable virtual threads in its queue")
        int queued;

        @Label("Timers")
        int timers;
    }
}
