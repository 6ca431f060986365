package dev.gmp.cli.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;

/** What the page's timeline draws, at a bounded size: how busy each P was, and the longest runs and episodes. */
final class Activity implements Recording.Reader {
    /** @param kind run, hog or stuck */
    private record Slice(String kind, int p, Span span, String thread, String detail) {}

    /** The longest of the slices that were offered. */
    private static final class Longest {
        final PriorityQueue<Slice> slices = new PriorityQueue<>(Comparator.comparingLong(slice -> slice.span.nanos()));
        long offered;

        /** Counts an offer, and makes room for it if it is long enough. */
        boolean admits(Span span) {
            offered++;
            if (slices.size() == MOST_SLICES && slices.element().span.nanos() < span.nanos()) {
                slices.remove();
            }
            return slices.size() < MOST_SLICES;
        }
    }

    /** Keeps the page to a few megabytes. */
    private static final int MOST_SLICES = 25_000;

    private static final int BINS = 2048;

    private final Span window;
    private final Map<Integer, double[]> busyNanos = new TreeMap<>();
    private final Longest runs = new Longest();
    private final Longest episodes = new Longest();
    private final Stacks stacks = new Stacks();

    Activity(Span window) {
        this.window = window;
    }

    @Override
    public void accept(Entry entry) {
        switch (entry.type()) {
            case "gmp.GStart" -> addRun(entry);
            case "gmp.Hog" -> addEpisode("hog", entry);
            case "gmp.Stuck" -> addEpisode("stuck", entry);
            default -> {}
        }
    }

    void write(JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("busyPercent");
        for (Map.Entry<Integer, double[]> lane : busyNanos.entrySet()) {
            json.writeArrayFieldStart(lane.getKey().toString());
            for (double nanos : lane.getValue()) {
                json.writeNumber((int) Math.ceil(100 * nanos / binNanos()));
            }
            json.writeEndArray();
        }
        json.writeEndObject();
        json.writeNumberField("runCount", runs.offered);
        write(json, "runs", runs);
        write(json, "episodes", episodes);
    }

    private void addRun(Entry entry) {
        int p = entry.id("p");
        if (p < 0) {
            return;
        }
        Span span = entry.span().within(window);
        double[] bins = busyNanos.computeIfAbsent(p, unused -> new double[BINS]);
        for (int bin = window.bin(span.start(), BINS); bin <= window.bin(span.end(), BINS); bin++) {
            double binStart = window.start() + bin * binNanos();
            bins[bin] += Math.max(
                    0,
                    Math.min((double) span.end(), binStart + binNanos()) - Math.max((double) span.start(), binStart));
        }
        if (runs.admits(span)) {
            runs.slices.add(new Slice("run", p, span, entry.threadLabel(), entry.text("until")));
        }
    }

    /** A hog's time on the P goes into that P's lane; all else into lanes of its own. */
    private void addEpisode(String kind, Entry entry) {
        Span held = entry.held();
        if (kind.equals("hog")) {
            addEpisode(kind, entry, entry.id("p"), held);
            addEpisode(kind, entry, -1, entry.span());
        } else {
            addEpisode(kind, entry, -1, new Span(held.start(), entry.span().end()));
        }
    }

    private void addEpisode(String kind, Entry entry, int p, Span whole) {
        Span span = whole.within(window);
        if (span.nanos() > 0 && episodes.admits(span)) {
            episodes.slices.add(new Slice(
                    kind, p, span, entry.threadLabel(), stacks.of(entry).shortMethod()));
        }
    }

    private double binNanos() {
        return (double) Math.max(1, window.nanos()) / BINS;
    }

    private static void write(JsonGenerator json, String field, Longest longest) throws IOException {
        json.writeArrayFieldStart(field);
        for (Slice slice : longest.slices) {
            json.writeStartArray();
            json.writeString(slice.kind);
            json.writeNumber(slice.p);
            json.writeNumber(slice.span.start());
            json.writeNumber(slice.span.nanos());
            json.writeString(slice.thread);
            json.writeString(slice.detail);
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
