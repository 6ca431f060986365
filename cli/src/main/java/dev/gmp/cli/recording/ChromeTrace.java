package dev.gmp.cli.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gmp.cli.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams Chrome's Trace Event Format. The file is not touched until there is something to write. */
final class ChromeTrace implements Closeable {
    /** Lanes that belong together: a process, to the format. */
    record Group(int id, String name) {}

    /** A thread, to the format. */
    record Lane(Group group, int id, String name) {}

    private final Path file;
    private final Set<Group> groups = new HashSet<>();
    private final Set<Lane> lanes = new HashSet<>();
    private @Nullable Writer writer;
    private @Nullable JsonGenerator generator;
    private long lastId;

    ChromeTrace(Path file) {
        this.file = file;
    }

    /** Slices of one lane must nest. */
    void slice(Lane lane, String name, Span span, Map<String, ?> args) throws IOException {
        JsonGenerator json = begin("X", lane, name, span.start());
        micros(json, "dur", span.nanos());
        end(json, args);
    }

    /** A slice that may overlap any other; the viewer finds it a row. */
    void overlapping(Lane lane, String name, Span span, Map<String, ?> args) throws IOException {
        lastId++;
        end(beginLinked("b", lane, name, span.start()), args);
        end(beginLinked("e", lane, name, span.end()), Map.of());
    }

    /** From the slice of {@code from} at the start of the span to the first slice of {@code to} after its end. */
    void arrow(Lane from, Lane to, String name, Span span) throws IOException {
        lastId++;
        end(beginLinked("s", from, name, span.start()), Map.of());
        end(beginLinked("f", to, name, span.end()), Map.of());
    }

    void instant(Lane lane, String name, long time, Map<String, ?> args) throws IOException {
        end(begin("i", lane, name, time), args);
    }

    void counter(Lane lane, String name, long time, long value) throws IOException {
        end(begin("C", lane, name, time), Map.of("count", value));
    }

    /** Shows a lane even if nothing happens in it. */
    void declare(Lane lane) throws IOException {
        if (lanes.add(lane)) {
            if (groups.add(lane.group)) {
                end(begin("M", lane, "process_name", 0), Map.of("name", lane.group.name));
                end(begin("M", lane, "process_sort_index", 0), Map.of("sort_index", lane.group.id));
            }
            end(begin("M", lane, "thread_name", 0), Map.of("name", lane.name));
            end(begin("M", lane, "thread_sort_index", 0), Map.of("sort_index", lane.id));
        }
    }

    void finish() throws IOException {
        JsonGenerator json = json();
        json.writeEndArray();
        json.writeEndObject();
        json.flush();
    }

    @Override
    public void close() throws IOException {
        if (writer != null) {
            writer.close();
        }
    }

    private JsonGenerator beginLinked(String phase, Lane lane, String name, long time) throws IOException {
        JsonGenerator json = begin(phase, lane, name, time);
        json.writeStringField("cat", "gmp");
        json.writeNumberField("id", lastId);
        return json;
    }

    private JsonGenerator begin(String phase, Lane lane, String name, long time) throws IOException {
        declare(lane);
        JsonGenerator json = json();
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", lane.group.id);
        json.writeNumberField("tid", lane.id);
        json.writeStringField("name", name);
        micros(json, "ts", time);
        return json;
    }

    private static void end(JsonGenerator json, Map<String, ?> args) throws IOException {
        if (!args.isEmpty()) {
            json.writeObjectFieldStart("args");
            for (Map.Entry<String, ?> arg : args.entrySet()) {
                json.writePOJOField(arg.getKey(), arg.getValue());
            }
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private static void micros(JsonGenerator json, String field, long nanos) throws IOException {
        json.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
    }

    private JsonGenerator json() throws IOException {
        if (generator == null) {
            writer = Input.create(file);
            generator = Json.compact(writer);
            generator.writeStartObject();
            generator.writeStringField("displayTimeUnit", "ns");
            generator.writeArrayFieldStart("traceEvents");
        }
        return generator;
    }
}
