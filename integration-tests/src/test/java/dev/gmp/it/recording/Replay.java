package dev.gmp.it.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs a trace that began with its JVM through the G, M and P state machines, and lists what is illegal or missing. */
final class Replay {
    /** Parsers round each time to a nanosecond. */
    private static final long ROUNDING_NANOS = 2;

    private static final Set<String> CHANGES_OF_PROCESSOR = Set.of("acquire", "release", "retake");

    private final List<String> faults = new ArrayList<>();
    private final Map<Long, Recorded> lastOfG = new HashMap<>();
    private final Map<Long, Recorded> lastOfM = new HashMap<>();
    private final Map<Long, Recorded> lastRunOnP = new HashMap<>();
    private final Map<Long, Long> ownerOfP = new HashMap<>();

    /** Sysmon writes a retake just after the fact, so its M may be seen to move on first. */
    private final Map<Long, Recorded> awaitingRetake = new HashMap<>();

    private Replay() {}

    /** Takes the events in the order of their starts. Every G must have ended. */
    static List<String> faultsIn(List<Recorded> trace) {
        Replay replay = new Replay();
        trace.forEach(replay::step);
        replay.lastOfG.values().forEach(last -> replay.check(last.type().equals("GEnd"), "no end", last, null));
        replay.awaitingRetake.values().forEach(event -> replay.check(false, "an M moved on with its P", event, null));
        return replay.faults;
    }

    private void step(Recorded event) {
        switch (event.type()) {
            case "GStart" -> {
                stepG(event);
                stepM(event);
                runOnP(event);
            }
            case "GCreate", "GYield", "GBlock", "GUnblock", "GEnd" -> stepG(event);
            case "GPreempt" -> {
                if (!event.is("forced")) {
                    stepG(event);
                }
            }
            case "GSyscall" -> checkGIs(Set.of("GStart"), event);
            case "GSteal" -> checkGIs(Set.of("GCreate", "GYield", "GPreempt", "GUnblock"), event);
            case "MStart", "MSpin", "MPark", "MUnpark", "MExit" -> stepM(event);
            case "MState" -> {
                // The first M has gone to sleep before JFR is up.
                if (event.text("state").equals("idle")) {
                    lastOfM.putIfAbsent(event.number("m"), new Recorded("MPark", 0, 0, Map.of()));
                }
            }
            case "PAcquire" -> {
                mustHaveNoP(event);
                check(ownerOfP.put(event.number("p"), event.number("m")) == null, "two Ms on one P", event, null);
            }
            case "PRelease", "PRetake" -> {
                check(ownerOfP.remove(event.number("p"), event.number("m")), "not the P's owner", event, null);
                checkOver(lastRunOnP.get(event.number("p")), event, "a run outlasts its P");
                Recorded movedOn = awaitingRetake.remove(event.number("p"));
                check(movedOn == null || event.type().equals("PRetake"), "an M moved on with its P", event, movedOn);
            }
            default -> {}
        }
    }

    private void stepG(Recorded event) {
        Recorded last = lastOfG.put(event.number("g"), event);
        check(last == null ? event.type().equals("GCreate") : mayFollow(last, event), "illegal for a G", event, last);
        checkOver(last, event, "a G in two states");
    }

    private static boolean mayFollow(Recorded last, Recorded next) {
        return switch (last.type()) {
            case "GStart" -> last.number("m") == next.number("m") && mayEndRun(last.text("until"), next);
            case "GBlock" -> next.type().equals("GUnblock");
            case "GEnd" -> false;
            default ->
                next.type().equals("GStart")
                        && !next.is("continued")
                        && next.number("m") == last.number("nextM")
                        && (next.number("p") == last.number("nextP") || next.number("p") < 0);
        };
    }

    private static boolean mayEndRun(String until, Recorded next) {
        return switch (next.type()) {
            case "GStart" -> next.is("continued") && CHANGES_OF_PROCESSOR.contains(until);
            case "GYield" -> until.equals("yield");
            case "GPreempt" -> until.equals("preempt");
            case "GEnd" -> until.equals("end");
            case "GBlock" -> until.equals(next.text("reason"));
            default -> false;
        };
    }

    private void checkGIs(Set<String> states, Recorded event) {
        Recorded last = lastOfG.get(event.number("g"));
        check(last != null && states.contains(last.type()), "not in this state of a G", event, last);
    }

    private void stepM(Recorded event) {
        Recorded last = lastOfM.put(event.number("m"), event);
        String before = last == null ? "none" : last.type();
        boolean legal = event.type().equals("MStart") == (before.equals("none") || before.equals("MExit"))
                && event.type().equals("MUnpark") == before.equals("MPark");
        check(legal, "illegal for an M", event, last);
        checkOver(last, event, "two things at once on an M");
        if (event.type().equals("MPark") || event.type().equals("MExit")) {
            mustHaveNoP(event);
        }
    }

    private void mustHaveNoP(Recorded event) {
        ownerOfP.forEach((p, m) -> {
            if (m == event.number("m")) {
                awaitingRetake.put(p, event);
            }
        });
    }

    private void runOnP(Recorded run) {
        long p = run.number("p");
        if (p >= 0) {
            check(ownerOfP.getOrDefault(p, -1L) == run.number("m"), "a run on a P that its M lacks", run, null);
            checkOver(lastRunOnP.put(p, run), run, "two Gs on one P");
        }
    }

    private void checkOver(Recorded earlier, Recorded event, String fault) {
        check(earlier == null || earlier.end() <= event.start() + ROUNDING_NANOS, fault, event, earlier);
    }

    private void check(boolean holds, String fault, Recorded event, Recorded earlier) {
        if (!holds) {
            faults.add(fault + ": " + event + (earlier == null ? "" : " after " + earlier));
        }
    }
}
