package dev.gmp.cli.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gmp.cli.Json;
import dev.gmp.cli.recording.Culprits.Culprit;
import java.io.IOException;
import java.util.Map;

/** The report as one JSON object, for scripts and for the page. docs/recordings.md lists its fields. */
final class JsonReport {
    private final JsonGenerator json;
    private final int mostSites;

    JsonReport(JsonGenerator json) {
        this(json, Integer.MAX_VALUE);
    }

    JsonReport(JsonGenerator json, int mostSites) {
        this.json = json;
        this.mostSites = mostSites;
    }

    void write(Digest digest) throws IOException {
        Recording recording = digest.recording;
        json.writeStartObject();
        json.writeStringField("file", recording.path().toString());
        json.writeStringField("start", recording.origin().toString());
        json.writeNumberField("fromNanos", recording.window().start());
        json.writeNumberField("toNanos", recording.window().end());
        json.writeNumberField("procs", digest.procs);
        json.writeBooleanField("traced", digest.traced);
        json.writeNumberField("events", digest.events);
        Json.writeStrings(json, "notes", digest.notes());
        json.writeArrayFieldStart("findings");
        for (Finding finding : Finding.worstFirst(digest)) {
            finding(finding);
        }
        json.writeEndArray();
        waits(digest.waits);
        reasons(digest.blockedByReason);
        sites("blockProfile", digest.blocks);
        sites("stillBlocked", digest.stillBlocked);
        json.writeEndObject();
    }

    private void finding(Finding finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("kind", finding.kind());
        json.writeStringField("text", finding.text());
        json.writeStringField("advice", finding.advice());
        Culprit culprit = finding.culprit();
        if (culprit == null) {
            json.writeNumberField("totalNanos", finding.nanos());
        } else {
            tally(culprit.tally);
            json.writeStringField("thread", culprit.thread);
            stack(culprit.stack);
        }
        json.writeEndObject();
    }

    private void waits(Waits waits) throws IOException {
        json.writeObjectFieldStart("waits");
        json.writeBooleanField("sampled", waits.sampled());
        json.writeNumberField("count", waits.count());
        json.writeNumberField("p50Nanos", waits.percentileNanos(50));
        json.writeNumberField("p99Nanos", waits.percentileNanos(99));
        json.writeNumberField("longestNanos", waits.longestNanos());
        json.writeArrayFieldStart("histogram");
        for (Waits.Bucket bucket : waits.buckets()) {
            json.writeStartObject();
            json.writeStringField("label", bucket.label());
            if (bucket.upToNanos() < Long.MAX_VALUE) {
                json.writeNumberField("upToNanos", bucket.upToNanos());
            }
            json.writeNumberField("count", bucket.count());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void reasons(Map<String, Tally> reasons) throws IOException {
        json.writeArrayFieldStart("blockedByReason");
        for (Map.Entry<String, Tally> reason : BlockProfile.longestFirst(reasons)) {
            json.writeStartObject();
            json.writeStringField("reason", reason.getKey());
            tally(reason.getValue());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void sites(String field, BlockProfile profile) throws IOException {
        json.writeArrayFieldStart(field);
        for (Map.Entry<BlockProfile.Site, Tally> site :
                profile.longestFirst().stream().limit(mostSites).toList()) {
            json.writeStartObject();
            json.writeStringField("reason", site.getKey().reason());
            tally(site.getValue());
            stack(site.getKey().stack());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void tally(Tally tally) throws IOException {
        json.writeNumberField("count", tally.count());
        json.writeNumberField("totalNanos", tally.nanos());
        json.writeNumberField("longestNanos", tally.longestNanos());
    }

    private void stack(Stack stack) throws IOException {
        json.writeStringField("method", stack.method());
        Json.writeStrings(json, "stack", stack.frames());
    }
}
