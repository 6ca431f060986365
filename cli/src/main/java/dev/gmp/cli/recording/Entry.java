package dev.gmp.cli.recording;

import java.util.Objects;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** A recorded event, placed in time. docs/events.md describes the types and their fields. */
record Entry(String type, Span span, RecordedEvent event) {
    long number(String field) {
        return event.getLong(field);
    }

    int id(String field) {
        return event.getInt(field);
    }

    long nanos(String field) {
        return event.getDuration(field).toNanos();
    }

    boolean flag(String field) {
        return event.getBoolean(field);
    }

    String text(String field) {
        return Objects.requireNonNullElse(event.getString(field), "");
    }

    /** The name of the thread in a field; empty if there is none, as is usual for virtual threads. */
    String threadName(String field) {
        RecordedThread thread = event.getThread(field);
        return thread == null ? "" : Objects.requireNonNullElse(thread.getJavaName(), "");
    }

    /** Such as {@code #42} or {@code #42 worker}. */
    String threadLabel() {
        String name = threadName("thread");
        return "#" + number("g") + (name.isEmpty() ? "" : " " + name);
    }

    boolean onVirtualThread() {
        RecordedThread thread = event.getThread();
        return thread != null && thread.isVirtual();
    }

    /** For a hog or a stuck thread: the time that it was at it before this event began. */
    Span held() {
        return new Span(span.start() - (flag("continued") ? 0 : nanos("held")), span.start());
    }
}
