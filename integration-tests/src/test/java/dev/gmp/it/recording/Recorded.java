package dev.gmp.it.recording;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.openjdk.jmc.common.item.IAccessorKey;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.common.item.IType;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.flightrecorder.CouldNotLoadRecordingException;
import org.openjdk.jmc.flightrecorder.JfrAttributes;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/**
 * One of gmp's events, whichever parser read it.
 *
 * @param type without {@code gmp.}
 * @param start nanoseconds since the epoch
 * @param fields the numbers, words and flags
 */
record Recorded(String type, long start, long end, Map<String, Object> fields) {
    private static final String PREFIX = "gmp.";

    /** In the order of their starts. */
    static List<Recorded> byTheJdk(Path file) throws IOException {
        List<Recorded> all = new ArrayList<>();
        for (RecordedEvent event : RecordingFile.readAllEvents(file)) {
            Map<String, Object> fields = new HashMap<>();
            for (ValueDescriptor field : event.getFields()) {
                keep(fields, field.getName(), event.getValue(field.getName()));
            }
            add(all, event.getEventType().getName(), nanos(event.getStartTime()), nanos(event.getEndTime()), fields);
        }
        all.sort(Comparator.comparingLong(Recorded::start));
        return all;
    }

    /** In the order of their starts. */
    static List<Recorded> byMissionControl(Path file) throws IOException, CouldNotLoadRecordingException {
        List<Recorded> all = new ArrayList<>();
        for (IItemIterable items : JfrLoaderToolkit.loadEvents(file.toFile())) {
            IType<IItem> type = items.getType();
            for (IItem item : items) {
                Map<String, Object> fields = new HashMap<>();
                for (IAccessorKey<?> key : type.getAccessorKeys().keySet()) {
                    keep(fields, key.getIdentifier(), type.getAccessor(key).getMember(item));
                }
                IQuantity start = JfrAttributes.START_TIME.getAccessor(type).getMember(item);
                IQuantity end = JfrAttributes.END_TIME.getAccessor(type).getMember(item);
                add(all, type.getIdentifier(), nanos(start), nanos(end), fields);
            }
        }
        all.sort(Comparator.comparingLong(Recorded::start));
        return all;
    }

    static List<Recorded> ofType(String type, List<Recorded> events) {
        return events.stream().filter(event -> event.type.equals(type)).toList();
    }

    long number(String field) {
        return (Long) fields.get(field);
    }

    String text(String field) {
        return (String) fields.get(field);
    }

    boolean is(String flag) {
        return Boolean.TRUE.equals(fields.get(flag));
    }

    private static void keep(Map<String, Object> fields, String name, Object value) {
        if (value == null) {
            return;
        }
        switch (value) {
            case Number number -> fields.put(name, number.longValue());
            case IQuantity quantity -> fields.put(name, quantity.longValue());
            case String word -> fields.put(name, word);
            case Boolean flag -> fields.put(name, flag);
            default -> {}
        }
    }

    private static void add(List<Recorded> all, String type, long start, long end, Map<String, Object> fields) {
        if (type.startsWith(PREFIX)) {
            all.add(new Recorded(type.substring(PREFIX.length()), start, end, fields));
        }
    }

    private static long nanos(Instant time) {
        return ChronoUnit.NANOS.between(Instant.EPOCH, time);
    }

    private static long nanos(IQuantity time) {
        return time.clampedLongValueIn(UnitLookup.EPOCH_NS);
    }
}
