package dev.gmp.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.scheduler.Snapshot.MachineState;
import dev.gmp.scheduler.Tracer;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jfr.Configuration;
import jdk.jfr.EventType;
import jdk.jfr.Recording;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;

class EventFormatTest {
    private static final Path ROOT = Path.of(System.getProperty("gmp.root"));
    private static final Set<String> IMPLICIT_FIELDS = Set.of("startTime", "duration", "eventThread", "stackTrace");
    private static final EventTypes TYPES = EventTypes.register();
    private static final List<EventType> ALL =
            Stream.concat(TYPES.tracing().stream(), TYPES.summary().stream()).toList();

    @Test
    void everyEventExplainsItselfToMissionControl() {
        assertThat(ALL).isNotEmpty().allSatisfy(type -> {
            assertThat(type.getName()).startsWith("gmp.");
            assertThat(type.getLabel()).isNotBlank();
            assertThat(type.getDescription()).isNotBlank();
            assertThat(type.getCategoryNames()).hasSize(2).startsWith("gmp");
            assertThat(type.getFields()).extracting(ValueDescriptor::getLabel).doesNotContainNull();
        });
    }

    @Test
    void aRecordingWithNoSettingsHasTheSummaryAndNoTracing() {
        try (Recording recording = new Recording()) {
            recording.start();
            assertThat(TYPES.summary()).allMatch(EventType::isEnabled);
            assertThat(TYPES.tracingEnabled()).isFalse();
        }
        assertThat(TYPES.summaryEnabled()).isFalse();
    }

    @Test
    void theTraceSettingsEnableEveryEventAndNameNoOther() throws Exception {
        Map<String, String> settings =
                Configuration.create(new StringReader(TraceSettings.text())).getSettings();
        assertThat(settings.keySet().stream().filter(key -> key.matches("gmp.*#enabled")))
                .containsExactlyInAnyOrderElementsOf(
                        ALL.stream().map(type -> type.getName() + "#enabled").toList());
        try (Recording recording = new Recording(settings)) {
            recording.start();
            assertThat(ALL).allMatch(EventType::isEnabled);
        }
    }

    @Test
    void noWordIsLongEnoughForTheStringPool() {
        assertThat(Stream.of(
                                Stream.of(Tracer.Stop.values()).map(Words::of),
                                Stream.of(Tracer.Wake.values()).map(Words::of),
                                Stream.of(MachineState.values()).map(Words::of))
                        .flatMap(words -> words))
                .allSatisfy(word -> assertThat(word).hasSizeLessThanOrEqualTo(16));
    }

    @Test
    void theReferenceHasEveryEventAndField() throws Exception {
        String reference = Files.readString(ROOT.resolve("docs/events.md"));
        for (EventType type : ALL) {
            assertThat(reference).contains("`" + type.getName() + "`");
            for (ValueDescriptor field : type.getFields()) {
                if (!IMPLICIT_FIELDS.contains(field.getName())) {
                    assertThat(reference).contains("`" + field.getName() + "`");
                }
            }
        }
    }

    @Test
    void noEventOrFieldOfTheFirstReleaseHasGoneOrChangedItsType() throws Exception {
        try (RecordingFile old = new RecordingFile(ROOT.resolve("cli/src/test/resources/recordings/0.1.0.jfr"))) {
            List<String> oldFields = fields(old.readEventTypes());
            assertThat(oldFields).contains("gmp.GStart g long");
            assertThat(fields(ALL)).containsAll(oldFields);
        }
    }

    private static List<String> fields(List<EventType> types) {
        return types.stream()
                .filter(type -> type.getName().startsWith("gmp."))
                .flatMap(type -> type.getFields().stream()
                        .filter(field -> !IMPLICIT_FIELDS.contains(field.getName()))
                        .map(field -> type.getName() + " " + field.getName() + " " + field.getTypeName()))
                .toList();
    }
}
