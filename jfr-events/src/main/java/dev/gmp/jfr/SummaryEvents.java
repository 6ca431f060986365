package dev.gmp.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The events of every recording, but for {@link StatisticsEvent}. */
final class SummaryEvents {
    private SummaryEvents() {}

    @Category({"gmp", "Summary"})
    @StackTrace(false)
    abstract static class SummaryEvent extends Event {}

    @Name("gmp.Configuration")
    @Label("Scheduler Configuration")
    @Description("How the scheduler is set up as a chunk of the recording begins or ends.")
    @Period("everyChunk")
    static final class Configuration extends SummaryEvent {
        @Label("Processors")
        int procs;

        @Label("Tracing")
        @Description("Transitions are being recorded")
        boolean tracing;

        @Label("Lost Transitions")
        @Description("Transitions since tracing began that a full stack or heap kept from being recorded")
        int lost;
    }

    /** About one G. */
    abstract static class Trouble extends SummaryEvent {
        @Label("G")
        @Description("Thread id of the virtual thread")
        long g;

        @Label("P")
        @Description("The processor, or -1")
        int p;

        @Label("M")
        @Description("The carrier: the N of gmp-m-N")
        int m;

        @Label("Thread")
        @Nullable
        Thread thread;
    }

    @Name("gmp.LongWait")
    @Label("Long Wait")
    @Description("A virtual thread is about to run, after being runnable for over 20 ms. Rate-limited.")
    static final class LongWait extends Trouble {
        @Label("Waited")
        @Timespan
        long waited;
    }

    /** A part of the time that a G spent on its M after losing its P. The parts of one loss do not overlap. */
    abstract static class Loss extends Trouble {
        @Label("Total")
        @Description("Time from the start of the computing or blocking to the end of this event")
        @Timespan
        long total;

        @Label("Held")
        @Description("How long it had computed or blocked before sysmon began this episode")
        @Timespan
        long held;

        @Label("Continued")
        @Description("An earlier event covers the start of this episode")
        boolean continued;

        @Label("Finished")
        @Description("The episode ends with this event")
        boolean finished;

        @Label("Stack")
        @Description("One frame a line, innermost first; empty if the episode ended before it could be taken")
        String stack = "";
    }

    @Name("gmp.Hog")
    @Label("Hog")
    @Description("A virtual thread lost its processor while computing. Lasts while it runs on alone.")
    static final class Hog extends Loss {}

    @Name("gmp.Stuck")
    @Label("Stuck Carrier")
    @Description("A virtual thread lost its processor while blocking its carrier. Lasts while it keeps the carrier.")
    static final class Stuck extends Loss {}
}
