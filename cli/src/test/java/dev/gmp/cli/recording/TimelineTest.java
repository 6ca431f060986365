package dev.gmp.cli.recording;

import static dev.gmp.cli.recording.Run.FIXTURE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    @TempDir
    static Path directory;

    private static List<JsonNode> events;

    @BeforeAll
    static void convert() throws Exception {
        events = timeline();
    }

    @Test
    void everyProcessorAndCarrierHasANamedLane() {
        Map<Integer, String> names = phase("M").stream()
                .filter(event -> event.get("name").asText().equals("thread_name"))
                .collect(toMap(
                        TimelineTest::lane, event -> event.at("/args/name").asText()));
        assertThat(names.values()).contains("P0").anyMatch(name -> name.startsWith("gmp-m-"));
        assertThat(events).allMatch(event -> names.containsKey(lane(event)));
    }

    @Test
    void theSlicesOfALaneNest() {
        for (List<JsonNode> lane :
                phase("X").stream().collect(groupingBy(TimelineTest::lane)).values()) {
            Deque<Long> openUntil = new ArrayDeque<>();
            for (JsonNode slice : lane.stream()
                    .sorted(Comparator.comparingLong(TimelineTest::start))
                    .toList()) {
                openUntil.removeIf(end -> end <= start(slice));
                assertThat(openUntil).as("%s", slice).allMatch(end -> end >= end(slice));
                openUntil.push(end(slice));
            }
        }
    }

    @Test
    void anArrowGoesFromAWakeUpToTheNextRunOfThatThread() {
        Map<Long, JsonNode> heads =
                phase("f").stream().collect(toMap(head -> head.get("id").asLong(), head -> head));
        List<JsonNode> slices = phase("X");
        // The last runs may have been open when the recording ended.
        List<JsonNode> tails = phase("s").stream()
                .sorted(Comparator.comparingLong(TimelineTest::start))
                .limit(400)
                .toList();
        assertThat(tails).hasSize(400);
        for (JsonNode tail : tails) {
            JsonNode woken = firstFrom(tail, slices).at("/args/g");
            assertThat(woken.isNumber()).isTrue();
            assertThat(firstFrom(heads.get(tail.get("id").asLong()), slices).at("/args/g"))
                    .isEqualTo(woken);
        }
    }

    @Test
    void episodesAreNamedByTheirMethods() {
        assertThat(phase("b"))
                .extracting(event -> event.get("name").asText())
                .contains("hog Planted$Thumbnail.render", "blocking call Planted$LegacyDriver.connect")
                .hasSameSizeAs(phase("e"));
    }

    @Test
    void aWindowKeepsOnlyWhatIsInIt() throws Exception {
        assertThat(timeline("--from=0.7", "--to=0.9"))
                .filteredOn(event -> event.get("ph").asText().equals("X"))
                .isNotEmpty()
                .allMatch(slice -> start(slice) >= 700_000_000 && end(slice) <= 900_000_000);
    }

    private static List<JsonNode> timeline(String... options) throws Exception {
        Path output = directory.resolve("timeline.json");
        List<Object> arguments = new ArrayList<>(List.of("timeline", FIXTURE, "--output", output));
        arguments.addAll(List.of(options));
        Run.of(arguments.toArray()).assertSuccess();
        return new ObjectMapper()
                .readTree(output.toFile())
                .get("traceEvents")
                .valueStream()
                .toList();
    }

    private static JsonNode firstFrom(JsonNode point, List<JsonNode> slices) {
        return slices.stream()
                .filter(slice -> lane(slice) == lane(point) && start(slice) >= start(point))
                .min(Comparator.comparingLong(TimelineTest::start))
                .orElseThrow();
    }

    private static List<JsonNode> phase(String phase) {
        return events.stream()
                .filter(event -> event.get("ph").asText().equals(phase))
                .toList();
    }

    private static int lane(JsonNode event) {
        return event.get("tid").asInt();
    }

    private static long start(JsonNode event) {
        return Math.round(event.get("ts").asDouble() * 1000);
    }

    private static long end(JsonNode slice) {
        return start(slice) + Math.round(slice.get("dur").asDouble() * 1000);
    }
}
