package dev.gmp.cli.live;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gmp.cli.Json;
import dev.gmp.cli.wire.Census;
import dev.gmp.cli.wire.Census.Deadlock;
import dev.gmp.cli.wire.Census.Group;
import dev.gmp.cli.wire.Census.Member;
import dev.gmp.cli.wire.Census.Waiter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** A census for scripts. docs/command-line.md lists the fields. */
record CensusJson(JsonGenerator json) {
    static void write(long pid, Census census, Writer out) throws IOException {
        try (JsonGenerator json = Json.indented(out)) {
            new CensusJson(json).write(pid, census);
        }
        out.write('\n');
    }

    private void write(long pid, Census census) throws IOException {
        json.writeStartObject();
        json.writeNumberField("pid", pid);
        json.writeNumberField("virtualThreads", census.virtualThreads());
        json.writeNumberField("leakAgeNanos", census.leakAgeNanos());
        Json.writeStrings(json, "notes", census.notes());
        json.writeNumberField("deadlockCount", census.deadlockCount());
        json.writeArrayFieldStart("deadlocks");
        for (Deadlock deadlock : census.deadlocks()) {
            write(deadlock);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("groups");
        for (Group group : Finding.ranked(census.groups())) {
            write(group);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void write(Deadlock deadlock) throws IOException {
        json.writeStartArray();
        for (Waiter waiter : deadlock.cycle()) {
            json.writeStartObject();
            write("thread", waiter.thread());
            json.writeStringField("waitsFor", waiter.lock());
            writeStack(waiter.stack());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void write(Group group) throws IOException {
        json.writeStartObject();
        json.writeNumberField("count", group.count());
        json.writeStringField("state", group.activity().name().toLowerCase(Locale.ROOT));
        json.writeBooleanField("holdsCarrier", group.pinned());
        json.writeBooleanField("leakSuspect", group.isLeakSuspect());
        json.writeNumberField("longWaiters", group.longWaiters());
        json.writeNumberField("oldestWaitNanos", group.oldestNanos());
        write("oldest", group.oldest());
        writeStack(group.stack());
        json.writeEndObject();
    }

    private void write(String field, Member thread) throws IOException {
        json.writeObjectFieldStart(field);
        json.writeNumberField("id", thread.id());
        json.writeStringField("name", thread.name());
        json.writeBooleanField("virtual", thread.virtual());
        json.writeEndObject();
    }

    private void writeStack(List<StackTraceElement> stack) throws IOException {
        json.writeStringField("method", Stacks.method(stack));
        Json.writeStrings(json, "stack", stack.stream().map(Stacks::line).toList());
    }
}
