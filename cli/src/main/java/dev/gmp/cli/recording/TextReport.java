package dev.gmp.cli.recording;

import dev.gmp.cli.Terminal;
import dev.gmp.cli.Units;
import dev.gmp.cli.recording.Culprits.Culprit;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The report for a terminal. Every line goes through {@link #line}, which disarms what the recording holds. */
final class TextReport {
    private static final int MOST_FINDINGS = 10;
    private static final int MOST_SITES = 8;
    private static final int FRAMES = 4;
    private static final int BAR_WIDTH = 40;

    private final PrintWriter out;

    TextReport(PrintWriter out) {
        this.out = out;
    }

    void write(Digest digest) {
        Recording recording = digest.recording;
        line(
                "%s: %s from %s, %s, %s",
                recording.path(),
                Units.duration(recording.window().nanos()),
                recording.origin().plusNanos(recording.window().start()).truncatedTo(ChronoUnit.SECONDS),
                Units.count(digest.procs, "processor"),
                Units.count(digest.events, "gmp event"));
        findings(Finding.worstFirst(digest));
        waits(digest.waits);
        reasons(digest.blockedByReason);
        sites("Where threads blocked (estimated from samples)", "time", digest.blocks);
        sites("Still blocked when the recording ended", "thread", digest.stillBlocked);
        for (String note : digest.notes()) {
            heading(note);
        }
    }

    private void findings(List<Finding> findings) {
        heading("Findings, worst first");
        if (findings.isEmpty()) {
            line("  %s", Finding.NONE);
        }
        Set<String> advised = new HashSet<>();
        for (int rank = 0; rank < Math.min(MOST_FINDINGS, findings.size()); rank++) {
            Finding finding = findings.get(rank);
            line("%3d. %s", rank + 1, finding.text());
            Culprit culprit = finding.culprit();
            if (culprit != null) {
                if (!culprit.thread.isEmpty()) {
                    line("       in thread \"%s\"", culprit.thread);
                }
                frames("       ", culprit.stack);
            }
            if (advised.add(finding.kind())) {
                line("     %s", finding.advice());
            }
        }
        more(findings.size() - MOST_FINDINGS);
    }

    private void waits(Waits waits) {
        heading("Run-queue wait (" + Units.count(waits.count(), waits.sampled() ? "sample" : "wait") + ")");
        if (waits.count() == 0) {
            return;
        }
        for (Waits.Bucket bucket : waits.buckets()) {
            double share = (double) bucket.count() / waits.count();
            String bar = "#".repeat((int) Math.ceil(share * BAR_WIDTH));
            line("  %11s %12s %5.1f%% %s", bucket.label(), Units.count(bucket.count()), share * 100, bar);
        }
        line(
                "  Half took at most %s, and 99%% at most %s. The longest took %s.",
                Units.duration(waits.percentileNanos(50)),
                Units.duration(waits.percentileNanos(99)),
                Units.duration(waits.longestNanos()));
    }

    private void reasons(Map<String, Tally> reasons) {
        if (!reasons.isEmpty()) {
            heading("Why threads blocked");
        }
        for (Map.Entry<String, Tally> reason : BlockProfile.longestFirst(reasons)) {
            line("%s", row(reason.getKey(), reason.getValue(), "time"));
        }
    }

    private void sites(String title, String unit, BlockProfile profile) {
        List<Map.Entry<BlockProfile.Site, Tally>> sites = profile.longestFirst();
        if (!sites.isEmpty()) {
            heading(title);
        }
        sites.stream().limit(MOST_SITES).forEach(site -> {
            Stack stack = site.getKey().stack();
            line("%s  %s", row(site.getKey().reason(), site.getValue(), unit), stack.shortMethod());
            frames("             ", stack);
        });
        more(sites.size() - MOST_SITES);
    }

    private static String row(String reason, Tally tally, String unit) {
        return String.format(
                Locale.ROOT,
                "  %-8s %7s in all, %s, longest %s",
                reason,
                Units.duration(tally.nanos()),
                Units.count(tally.count(), unit),
                Units.duration(tally.longestNanos()));
    }

    private void frames(String indent, Stack stack) {
        stack.excerpt(FRAMES).forEach(frame -> line("%sat %s", indent, frame));
    }

    private void more(int count) {
        if (count > 0) {
            line("  ... and %s more, which --json lists.", Units.count(count));
        }
    }

    private void heading(String text) {
        out.println();
        line("%s", text);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency
    private void line(String format, Object... values) {
        out.println(Terminal.safe(String.format(Locale.ROOT, format, values)).stripTrailing());
    }
}
