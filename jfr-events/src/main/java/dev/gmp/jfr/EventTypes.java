package dev.gmp.jfr;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/** The event types, registered with JFR. */
record EventTypes(List<EventType> tracing, List<EventType> summary) {
    static EventTypes register() {
        return new EventTypes(
                register(nestedIn(TaskEvents.class, MachineEvents.class, ProcessorEvents.class)),
                register(Stream.concat(nestedIn(SummaryEvents.class), Stream.of(StatisticsEvent.class))));
    }

    boolean tracingEnabled() {
        return tracing.stream().anyMatch(EventType::isEnabled);
    }

    boolean summaryEnabled() {
        return summary.stream().anyMatch(EventType::isEnabled);
    }

    private static Stream<Class<?>> nestedIn(Class<?>... holders) {
        return Stream.of(holders).flatMap(holder -> Stream.of(holder.getDeclaredClasses()));
    }

    private static List<EventType> register(Stream<Class<?>> classes) {
        return classes.filter(type -> !Modifier.isAbstract(type.getModifiers()))
                .map(type -> register(type.asSubclass(Event.class)))
                .toList();
    }

    private static EventType register(Class<? extends Event> type) {
        FlightRecorder.register(type);
        return EventType.getEventType(type);
    }
}
