package dev.gmp.jfr;

import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.Timespan;

@Name("gmp.Statistics")
@Label("Scheduler Statistics")
@Description("The scheduler now, and what it did since the previous event of this type. Waits are sampled.")
@Period("1 s")
final class StatisticsEvent extends SummaryEvents.SummaryEvent {
    @Label("Interval")
    @Description("Time since the previous event, which the counts and percentiles cover")
    @Timespan
    long interval;

    @Label("Processors")
    int procs;

    @Label("Idle Processors")
    int idleProcs;

    @Label("Running Carriers")
    int runningCarriers;

    @Label("Spinning Carriers")
    int spinningCarriers;

    @Label("Idle Carriers")
    int idleCarriers;

    @Label("Blocked Carriers")
    int blockedCarriers;

    @Label("Hog Carriers")
    int hogCarriers;

    @Label("Live Virtual Threads")
    long liveThreads;

    @Label("Runnable")
    @Description("Virtual threads in all run queues")
    long queued;

    @Label("Global Queue")
    long globalQueue;

    @Label("Deepest Processor Queue")
    int deepestQueue;

    @Label("Oldest Wait")
    @Description("How long the longest-waiting thread at the head of a queue has been runnable")
    @Timespan
    long oldestWait;

    @Label("Sockets Waited On")
    int socketsWaitedOn;

    @Label("Timers")
    long timers;

    @Label("Threads Started")
    long created;

    @Label("Threads Ended")
    long ended;

    @Label("Runs")
    long runs;

    @Label("Steals")
    long steals;

    @Label("Hand-offs")
    long handOffs;

    @Label("Retakes")
    long retakes;

    @Label("Preemptions")
    long preemptions;

    @Label("Run-Queue Wait, Median")
    @Timespan
    long waitP50;

    @Label("Run-Queue Wait, 99th Percentile")
    @Timespan
    long waitP99;

    @Label("Run-Queue Wait, Longest")
    @Timespan
    long waitMax;

    @Label("Timer Lateness, Median")
    @Timespan
    long timerLatenessP50;

    @Label("Timer Lateness, 99th Percentile")
    @Timespan
    long timerLatenessP99;

    @Label("Waits up to 10 us")
    long waitsTo10us;

    @Label("Waits of 10 us to 100 us")
    long waitsTo100us;

    @Label("Waits of 100 us to 1 ms")
    long waitsTo1ms;

    @Label("Waits of 1 ms to 10 ms")
    long waitsTo10ms;

    @Label("Waits of 10 ms to 100 ms")
    long waitsTo100ms;

    @Label("Waits of 100 ms to 1 s")
    long waitsTo1s;

    @Label("Waits over 1 s")
    long waitsOver1s;
}
