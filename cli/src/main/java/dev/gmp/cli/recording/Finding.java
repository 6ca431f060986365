package dev.gmp.cli.recording;

import dev.gmp.cli.Units;
import dev.gmp.cli.recording.Culprits.Culprit;
import dev.gmp.scheduler.Incidents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that held the scheduler back, in plain words.
 *
 * @param kind hog, stuck, wait, gc or growth
 * @param nanos the time that it took up, by which findings are ranked
 */
record Finding(
        String kind,
        long nanos,
        String text,
        String advice,
        @Nullable Culprit culprit) {
    /** A service that starts up, or takes on connections, grows by fewer threads than this. */
    private static final long NOTABLE_GROWTH = 5_000;

    static final String NONE = "Nothing held the scheduler back: no hogs, no stuck carriers and no long waits.";

    static List<Finding> worstFirst(Digest digest) {
        List<Finding> findings = new ArrayList<>();
        digest.hogs.all().forEach(hog -> findings.add(hog(hog, digest.waits)));
        blockers(digest).forEach(blocker -> findings.add(stuck(blocker, digest.waits)));
        if (digest.longPauses.count() > 0) {
            findings.add(pauses(digest.longPauses));
        }
        if (digest.waits.congestedNanos() > 0) {
            findings.add(congestion(digest));
        }
        if (digest.last.threads() > 2 * digest.first.threads() + NOTABLE_GROWTH) {
            findings.add(growth(digest));
        }
        findings.sort(Comparator.comparingLong(finding -> -finding.nanos));
        return findings;
    }

    /** Each method once, by the view that saw most of it. Short calls matter only if they add up. */
    private static Stream<Culprit> blockers(Digest digest) {
        Map<String, Culprit> byMethod = new TreeMap<>();
        BinaryOperator<Culprit> fuller = BinaryOperator.maxBy(Comparator.comparingLong(c -> c.tally.nanos()));
        Stream.of(digest.stuck, digest.syscalls, digest.pinned)
                .flatMap(view -> view.all().stream())
                .forEach(culprit -> byMethod.merge(culprit.method, culprit, fuller));
        return byMethod.values().stream().filter(culprit -> culprit.tally.nanos() > Incidents.LONG_WAIT_NANOS);
    }

    private static Finding hog(Culprit hog, Waits waits) {
        return new Finding(
                "hog",
                hog.tally.nanos(),
                subject(hog) + " held a processor " + extent(hog.tally) + meanwhile(hog, waits),
                "It computes for longer than a time slice without blocking, so gmp lets it run on a carrier of its "
                        + "own. Make it faster, call Thread.yield() in its loop, or limit how many run at once.",
                hog);
    }

    private static Finding stuck(Culprit blocker, Waits waits) {
        return new Finding(
                "stuck",
                blocker.tally.nanos(),
                subject(blocker) + " blocked its carrier " + extent(blocker.tally) + meanwhile(blocker, waits),
                "It waits where a virtual thread cannot unmount: in native code, file I/O, a class initialiser or, on "
                        + "JDK 21, inside synchronized. gmp hands its processor on, but each such wait keeps an OS thread.",
                blocker);
    }

    private static Finding pauses(Tally pauses) {
        return new Finding(
                "gc",
                pauses.nanos(),
                "Garbage collection stopped all threads for over " + Units.duration(Incidents.LONG_WAIT_NANOS) + " "
                        + extent(pauses) + ".",
                "No scheduler can run a thread meanwhile. Look at the heap's size and the choice of collector.",
                null);
    }

    private static Finding congestion(Digest digest) {
        Waits waits = digest.waits;
        return new Finding(
                "wait",
                waits.congestedNanos(),
                "Runnable threads waited up to " + Units.duration(waits.longestNanos()) + " for a processor. For about "
                        + Units.duration(waits.congestedNanos()) + " in all, some thread was in a wait of over "
                        + Units.duration(Incidents.LONG_WAIT_NANOS) + ".",
                "If no other finding explains it, there was more work than " + Units.count(digest.procs, "processor")
                        + " could do, or other processes took the CPUs."
                        + (digest.mostQueued == 0
                                ? ""
                                : " Up to " + Units.count(digest.mostQueued) + " were seen queued."),
                null);
    }

    private static Finding growth(Digest digest) {
        return new Finding(
                "growth",
                0,
                "Live virtual threads grew from " + Units.count(digest.first.threads()) + " to "
                        + Units.count(digest.last.threads()) + ".",
                "If the load did not grow like that, they may be leaking: the threads command groups them by stack.",
                null);
    }

    private static String subject(Culprit culprit) {
        return culprit.method.isEmpty()
                ? "Code that finished before its stack could be taken"
                : "`" + culprit.stack.shortMethod() + "`";
    }

    private static String extent(Tally tally) {
        return tally.count() == 1
                ? "once, for " + Units.duration(tally.nanos())
                : Units.count(tally.count()) + " times, " + Units.duration(tally.nanos()) + " in all and up to "
                        + Units.duration(tally.longestNanos()) + " at a time";
    }

    private static String meanwhile(Culprit culprit, Waits waits) {
        long longest = waits.longestIn(culprit.when);
        return longest == 0 ? "." : "; runnable threads waited up to " + Units.duration(longest) + " meanwhile.";
    }
}
