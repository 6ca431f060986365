package dev.gmp.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;

/** The tracing events of an M. */
final class MachineEvents {
    private MachineEvents() {}

    @Category({"gmp", "Carriers (M)"})
    @Enabled(false)
    @StackTrace(false)
    abstract static class MachineEvent extends Event {
        @Label("M")
        @Description("The carrier: the N of gmp-m-N")
        int m;

        @Label("P")
        @Description("Its processor, or -1")
        int p;
    }

    @Name("gmp.MStart")
    @Label("M Started")
    @Description("A carrier thread started.")
    static final class Start extends MachineEvent {}

    @Name("gmp.MSpin")
    @Label("M Spinning")
    @Description("A carrier looked for work on other processors. Lasts until it found some or gave up.")
    static final class Spin extends MachineEvent {}

    @Name("gmp.MPark")
    @Label("M Parked")
    @Description("A carrier slept for want of work. Lasts until it woke.")
    static final class Park extends MachineEvent {
        @Label("Watching")
        @Description("It slept in the poller, watching sockets and timers")
        boolean watching;
    }

    @Name("gmp.MUnpark")
    @Label("M Unparked")
    @Description("A carrier woke.")
    static final class Unpark extends MachineEvent {}

    @Name("gmp.MExit")
    @Label("M Exited")
    @Description("A carrier thread ended.")
    static final class Exit extends MachineEvent {}

    @Name("gmp.MState")
    @Label("M State")
    @Description("What a carrier is doing as a chunk of the recording begins or ends.")
    @Period("everyChunk")
    static final class State extends MachineEvent {
        @Label("State")
        @Description("running, spinning, idle, blocked or hog")
        String state = "";

        @Label("G")
        @Description("Thread id of the virtual thread that it runs, or 0")
        long g;

        @Label("Nice")
        int nice;

        @Label("Locked")
        @Description("Its virtual thread has called lockOsThread")
        boolean locked;
    }
}
