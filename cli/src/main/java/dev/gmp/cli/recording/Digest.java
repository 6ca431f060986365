package dev.gmp.cli.recording;

import dev.gmp.cli.Units;
import dev.gmp.scheduler.Incidents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that a report says about a recording, gathered in one pass. */
final class Digest implements Recording.Reader {
    /** The live threads at one time. */
    record Population(long time, long threads) {}

    final Recording recording;
    final Waits waits;
    final Culprits hogs;

    /** Three views of blocked carriers, which overlap: sysmon's, the trace's, and the JDK's. */
    final Culprits stuck;

    final Culprits syscalls;
    final Culprits pinned;

    final Map<String, Tally> blockedByReason = new HashMap<>();
    final BlockProfile blocks = new BlockProfile();
    final BlockProfile stillBlocked = new BlockProfile();
    final Tally longPauses = new Tally();

    Population first = new Population(Long.MAX_VALUE, 0);
    Population last = new Population(Long.MIN_VALUE, 0);
    long events;
    long mostQueued;
    long lostTransitions;
    int procs;
    boolean traced;

    private final Stacks stacks = new Stacks();

    Digest(Recording recording) {
        this.recording = recording;
        Span window = recording.window();
        waits = new Waits(window);
        hogs = new Culprits(window);
        stuck = new Culprits(window);
        syscalls = new Culprits(window);
        pinned = new Culprits(window);
    }

    @Override
    public void accept(Entry entry) {
        Span span = entry.span();
        if (entry.type().startsWith("gmp.")) {
            events++;
        }
        switch (entry.type()) {
            case "gmp.GStart" -> traced = true;
            case "gmp.GCreate", "gmp.GUnblock", "gmp.GYield" -> waits.addTraced(span);
            case "gmp.GPreempt" -> {
                if (!entry.flag("forced")) {
                    waits.addTraced(span);
                }
            }
            case "gmp.LongWait" -> waits.addSeen(lasting("waited", entry));
            case "gmp.GBlock" ->
                blockedByReason
                        .computeIfAbsent(entry.text("reason"), unused -> new Tally())
                        .add(span.nanos());
            case "gmp.GBlockSample" -> addSample(blocks, entry, stacks.of(entry));
            case "gmp.GStillBlocked" -> addStillBlocked(entry);
            case "gmp.Hog" -> hogs.addPart(entry, stacks.of(entry));
            case "gmp.Stuck" -> stuck.addPart(entry, stacks.of(entry));
            case "gmp.GSyscall" -> syscalls.add(stacks.of(entry), entry.threadName("eventThread"), span);
            case "jdk.VirtualThreadPinned" -> pinned.add(stacks.of(entry), entry.threadName("eventThread"), span);
            case "jdk.JavaMonitorEnter", "jdk.JavaMonitorWait" -> {
                if (entry.onVirtualThread()) {
                    blocks.add("monitor", stacks.of(entry), span.nanos(), 1);
                }
            }
            case "jdk.GCPhasePause" -> {
                if (span.nanos() > Incidents.LONG_WAIT_NANOS) {
                    longPauses.add(span.nanos());
                }
            }
            case "gmp.Statistics" -> addStatistics(entry);
            case "gmp.Configuration" -> {
                procs = Math.max(procs, entry.id("procs"));
                traced |= entry.flag("tracing");
                lostTransitions = Math.max(lostTransitions, entry.number("lost"));
            }
            default -> {}
        }
    }

    /** What the reader should know about the recording itself. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(recording.notes());
        if (lostTransitions > 0) {
            notes.add("The JVM ran out of stack or heap, so " + Units.count(lostTransitions, "transition")
                    + " went unrecorded.");
        }
        if (!traced) {
            notes.add(
                    "This is not a trace. For every wait, and for where threads block, run the agent with trace=FILE.");
        }
        return notes;
    }

    private void addStatistics(Entry entry) {
        waits.addStatistics(entry);
        procs = Math.max(procs, entry.id("procs"));
        mostQueued = Math.max(mostQueued, entry.number("queued"));
        Population now = new Population(entry.span().end(), entry.number("liveThreads"));
        first = now.time < first.time ? now : first;
        last = now.time > last.time ? now : last;
    }

    /** Each chunk ends with a census, and only the last is of threads whose blocks are nowhere else. */
    private void addStillBlocked(Entry entry) {
        if (entry.span().start() >= recording.lastChunkStart()) {
            Stack stack = stacks.of(entry);
            addSample(stillBlocked, entry, stack);
            if (entry.text("reason").equals("syscall")) {
                syscalls.add(stack, entry.threadName("thread"), lasting("blocked", entry));
            }
        }
    }

    private static void addSample(BlockProfile profile, Entry entry, Stack stack) {
        profile.add(
                entry.text("reason"),
                stack,
                entry.nanos("blocked"),
                entry.event().getDouble("weight"));
    }

    /** The time that a field says has just ended. */
    private static Span lasting(String field, Entry entry) {
        return new Span(entry.span().end() - entry.nanos(field), entry.span().end());
    }
}
