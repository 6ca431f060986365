package dev.gmp.it.recording;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.Gmp;
import dev.gmp.it.Jdk;
import dev.gmp.it.Jvm;
import dev.gmp.it.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompleteTraceIT {
    private static Path file;
    private static List<Recorded> trace;

    @BeforeAll
    static void traceMixedWorkload(@TempDir Path directory) throws Exception {
        file = directory.resolve("mixed.jfr");
        Outcome outcome = Jvm.program(MixedWorkload.class)
                .libraries(Gmp.class)
                .agent("procs=2,trace=" + file)
                .run()
                .assertSuccess();
        assertThat(outcome.out() + outcome.err()).isEmpty();
        trace = Recorded.byTheJdk(file);
    }

    @Test
    void noTransitionIsIllegalOrMissing() {
        assertThat(Replay.faultsIn(trace).stream().limit(10)).isEmpty();
    }

    @Test
    void missionControlReadsTheSameTrace() throws Exception {
        List<Recorded> theirs = Recorded.byMissionControl(file);
        assertThat(countByType(theirs)).isEqualTo(countByType(trace));
        assertThat(Replay.faultsIn(theirs).stream().limit(10)).isEmpty();
    }

    @Test
    void theWorkloadCoversTheTransitions() {
        assertThat(countByType(trace).keySet())
                .contains("GCreate", "GStart", "GYield", "GBlock", "GUnblock", "GSyscall", "GPreempt", "GSteal", "GEnd")
                .contains("MStart", "MSpin", "MPark", "MUnpark")
                .contains("PAcquire", "PRelease", "PRetake", "PResize");
        assertThat(Recorded.ofType("GEnd", trace)).hasSizeGreaterThan(1000);
    }

    @Test
    void blocksSayWhyAndWakeUpsSayWho() {
        List<String> reasons = values("GBlock", "reason");
        assertThat(reasons).contains("sleep", "socket", "lock", "park");
        assertThat(reasons.contains("monitor")).isEqualTo(Jdk.current().version() >= 24);
        assertThat(values("GUnblock", "cause")).contains("thread", "timer", "socket");
        // A wake-up that lands while its thread is still parking is made good by the carrier, which knows no waker.
        Map<Boolean, Long> wakerKnown = Recorded.ofType("GUnblock", trace).stream()
                .filter(wake -> wake.text("cause").equals("thread"))
                .collect(partitioningBy(wake -> wake.number("by") > 0, counting()));
        assertThat(wakerKnown.get(true)).isGreaterThan(4 * wakerKnown.get(false));
        assertThat(Recorded.ofType("GUnblock", trace)).noneMatch(wake -> wake.number("by") == wake.number("g"));
    }

    @Test
    void theBlockProfileNamesTheApplicationAndNotThePoller() throws Exception {
        assertThat(Jvm.cli("report", "--json", file.toString())
                        .run()
                        .assertSuccess()
                        .out())
                .contains("\"" + MixedWorkload.class.getName() + ".echo\"")
                .doesNotContain("dev.gmp.linux");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GCreate",
                "GStart",
                "GYield",
                "GBlock",
                "GUnblock",
                "GEnd",
                "MStart",
                "MPark",
                "PAcquire",
                "PRelease"
            })
    void theReplayNoticesOneMissingEvent(String type) {
        List<Recorded> damaged = new ArrayList<>(trace);
        damaged.remove(Recorded.ofType(type, trace).getFirst());
        assertThat(Replay.faultsIn(damaged)).isNotEmpty();
    }

    private static List<String> values(String type, String field) {
        return Recorded.ofType(type, trace).stream()
                .map(event -> event.text(field))
                .distinct()
                .toList();
    }

    private static Map<String, Long> countByType(List<Recorded> events) {
        return events.stream().collect(groupingBy(Recorded::type, counting()));
    }
}
