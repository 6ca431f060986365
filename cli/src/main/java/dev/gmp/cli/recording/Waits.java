package dev.gmp.cli.recording;

import dev.gmp.scheduler.Histogram;
import dev.gmp.scheduler.Incidents;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/** How long runnable threads waited for a processor: every wait of a trace, or the samples of any other recording. */
final class Waits {
    /** Waits up to {@code upToNanos} that are in no earlier bucket. */
    record Bucket(String label, long upToNanos, long count) {}

    /** A bucket, with the field of {@code gmp.Statistics} that counts it. */
    private record Decade(String label, long upToNanos, String field) {}

    static final int BINS = 4096;

    private static final List<Decade> DECADES = List.of(
            new Decade("up to 10 us", 10_000, "waitsTo10us"),
            new Decade("to 100 us", 100_000, "waitsTo100us"),
            new Decade("to 1 ms", 1_000_000, "waitsTo1ms"),
            new Decade("to 10 ms", 10_000_000, "waitsTo10ms"),
            new Decade("to 100 ms", 100_000_000, "waitsTo100ms"),
            new Decade("to 1 s", 1_000_000_000, "waitsTo1s"),
            new Decade("over 1 s", Long.MAX_VALUE, "waitsOver1s"));

    private final Span window;
    private final Histogram traced = new Histogram();
    private final long[] tracedCounts = new long[DECADES.size()];
    private final long[] sampledCounts = new long[DECADES.size()];
    private final long[] longestByBin = new long[BINS];
    private final BitSet binsWithLongWaits = new BitSet();
    private long longWaitNanos;
    private long longestSample;

    Waits(Span window) {
        this.window = window;
    }

    static void mark(BitSet bins, Span window, Span span) {
        int first = window.bin(span.start(), BINS);
        bins.set(first, Math.max(first, window.bin(span.end(), BINS)) + 1);
    }

    void addTraced(Span wait) {
        traced.record(wait.nanos());
        int decade = 0;
        while (wait.nanos() > DECADES.get(decade).upToNanos) {
            decade++;
        }
        tracedCounts[decade]++;
        addSeen(wait);
    }

    /** A wait whose time is known, and which the histogram has from elsewhere. */
    void addSeen(Span wait) {
        int bin = window.bin(wait.end(), BINS);
        longestByBin[bin] = Math.max(longestByBin[bin], wait.nanos());
        if (wait.nanos() > Incidents.LONG_WAIT_NANOS) {
            longWaitNanos += wait.nanos();
            mark(binsWithLongWaits, window, wait);
        }
    }

    void addStatistics(Entry statistics) {
        for (int decade = 0; decade < DECADES.size(); decade++) {
            sampledCounts[decade] += statistics.number(DECADES.get(decade).field);
        }
        longestSample = Math.max(longestSample, statistics.nanos("waitMax"));
        // A thread that never gets to run is in no other event.
        long oldest = statistics.nanos("oldestWait");
        if (oldest > Incidents.LONG_WAIT_NANOS) {
            addSeen(new Span(statistics.span().end() - oldest, statistics.span().end()));
        }
    }

    boolean sampled() {
        return traced.count() == 0;
    }

    long count() {
        return LongStream.of(counts()).sum();
    }

    List<Bucket> buckets() {
        List<Bucket> buckets = new ArrayList<>();
        for (Decade decade : DECADES) {
            buckets.add(new Bucket(decade.label, decade.upToNanos, counts()[buckets.size()]));
        }
        return buckets;
    }

    /** An upper bound: within an eighth for a trace, and a power of ten otherwise. */
    long percentileNanos(double percentile) {
        if (!sampled()) {
            return Math.min(traced.percentileNanos(percentile), longestNanos());
        }
        long rank = (long) Math.ceil(count() * percentile / 100);
        for (Bucket bucket : buckets()) {
            rank -= bucket.count;
            if (rank <= 0) {
                return Math.min(bucket.upToNanos, longestNanos());
            }
        }
        return longestNanos();
    }

    long longestNanos() {
        long exact = LongStream.of(longestByBin).max().orElseThrow();
        return exact > 0 ? exact : longestSample;
    }

    /** The longest known wait that ended in one of these bins, or 0. */
    long longestIn(BitSet bins) {
        return bins.stream().mapToLong(bin -> longestByBin[bin]).max().orElse(0);
    }

    long[] longestByBin() {
        return longestByBin.clone();
    }

    /** For about how much of the recording some thread was in a long wait. */
    long congestedNanos() {
        return Math.min(longWaitNanos, (long) ((double) window.nanos() * binsWithLongWaits.cardinality() / BINS));
    }

    private long[] counts() {
        return sampled() ? sampledCounts : tracedCounts;
    }
}
