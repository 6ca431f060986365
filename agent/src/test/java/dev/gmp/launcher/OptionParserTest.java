package dev.gmp.launcher;

import static dev.gmp.launcher.OptionParser.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.quicktheories.QuickTheory.qt;
import static org.quicktheories.generators.Generate.pick;
import static org.quicktheories.generators.SourceDSL.integers;
import static org.quicktheories.generators.SourceDSL.lists;
import static org.quicktheories.generators.SourceDSL.longs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.quicktheories.core.Gen;

class OptionParserTest {
    private static final long SEED = 20_270_102;
    private static final List<String> SWITCHES =
            List.of("preempt", "confine", "netpoll", "scheddetail", "strict", "enabled", "trace", "chaos");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            procs=8           | procs       | 8
            procs=+08         | procs       | 8
            MAXCARRIERS=32767 | maxCarriers | 32767
            slice=500us       | slice       | 500000
            slice=500µs       | slice       | 500000
            slice=10 MS       | slice       | 10000000
            slice=10          | slice       | 10000000
            slice=0.5         | slice       | 500000
            schedtrace=1.5s   | schedtrace  | 1500000000
            schedtrace=1m     | schedtrace  | 60000000000
            traceSize=256m    | traceSize   | 268435456
            traceSize=2GiB    | traceSize   | 2147483648
            chaos=0           | chaos       | 0
            chaos=-9223372036854775808 | chaos | -9223372036854775808
            """)
    void convertsNumbersToBaseUnits(String text, String name, long value) {
        assertThat(parse(text)).isEqualTo(Map.of(name, value));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            strict           | strict      | true
            netpoll=False    | netpoll     | false
            trace=ON         | trace       | true
            schedtrace=0     | schedtrace  | false
            schedtrace=on    | schedtrace  | true
            mountEvents=Auto | mountEvents | false
            mountEvents=true | mountEvents | true
            """)
    void readsSwitches(String text, String name, boolean value) {
        assertThat(parse(text)).isEqualTo(Map.of(name, value));
    }

    @Test
    void keepsPathsAsTyped() {
        assertThat(parse(" Trace =/tmp/My Runs/a=B.JFR")).isEqualTo(Map.of("trace", "/tmp/My Runs/a=B.JFR"));
    }

    @Test
    void passesOverEmptyItems() {
        assertThat(parse("")).isEmpty();
        assertThat(parse(", ,procs=2,\r\n")).isEqualTo(Map.of("procs", 2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            proc=2           | unknown option 'proc'                      | 'procs'
            GOMAXPROCS=2     | unknown option 'GOMAXPROCS'                | 'procs'
            max-carriers=2   | unknown option 'max-carriers'              | 'maxCarriers'
            "strict=on"      | unknown option '"strict'                   | 'strict'
            preempt=of       | bad value 'of' for option 'preempt'        | 'off'
            preempt=no       | bad value 'no' for option 'preempt'        | 'off'
            preempt=yes      | bad value 'yes' for option 'preempt'       | 'on'
            preempt=flase    | bad value 'flase' for option 'preempt'     | 'off'
            mountEvents=off  | bad value 'off' for option 'mountEvents'   | 'auto'
            procs=0          | bad value '0' for option 'procs'           | '1'
            procs=2.6        | bad value '2.6' for option 'procs'         | '3'
            procs=9999999999999999999999 | for option 'procs'             | '32767'
            procs=many       | bad value 'many' for option 'procs'        | '4'
            procs            | no value for option 'procs'                | '4'
            slice=-1ms       | bad value '-1ms' for option 'slice'        | '10us'
            slice=10msec     | bad value '10msec' for option 'slice'      | '10ms'
            slice=10 millis  | bad value '10 millis' for option 'slice'   | '10ms'
            slice=2sec       | bad value '2sec' for option 'slice'        | '2s'
            traceSize=256    | bad value '256' for option 'traceSize'     | '1m'
            trace=           | no value for option 'trace'                | 'gmp-%p.jfr'
            """)
    void namesTheMistakeAndTheNearestValidText(String text, String mistake, String nearest) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(text))
                .withMessageContaining(mistake)
                .withMessageContaining(nearest);
    }

    private record Setting(String name, String text, Object value) {}

    @Test
    void caseAndSpacesDoNotMatterAndTheLastRepeatWins() {
        qt().withFixedSeed(SEED)
                .forAll(lists().of(settings()).ofSizeBetween(0, 12), longs().all())
                .checkAssert((settings, styleSeed) -> {
                    Random style = new Random(styleSeed);
                    Map<String, Object> model = new HashMap<>();
                    StringJoiner text = new StringJoiner(",");
                    for (Setting setting : settings) {
                        model.put(setting.name(), setting.value());
                        text.add(asTyped(setting.name(), style) + "=" + asTyped(setting.text(), style));
                    }
                    assertThat(parse(text.toString())).isEqualTo(model);
                });
    }

    @Test
    void anyTextIsReadOrRefusedWithAHint() {
        Gen<String> pieces = pick(List.of(
                "procs=", "slice=", "chaos=", "traceSize=", "=", ",", " ", ".", "-", "0", "9999999", "e", "ms", "İ"));
        qt().withFixedSeed(SEED)
                .withExamples(5000)
                .forAll(lists().of(pieces).ofSizeBetween(1, 6))
                .checkAssert(parts -> {
                    try {
                        parse(String.join("", parts));
                    } catch (IllegalArgumentException refusal) {
                        assertThat(refusal).hasMessageMatching(".*option '.*(did you mean|such as) '.+'\\??");
                    }
                });
    }

    private static Gen<Setting> settings() {
        Gen<Setting> switches = pick(SWITCHES)
                .zip(
                        pick(List.of("on", "true", "off", "false")),
                        (name, word) -> new Setting(name, word, word.equals("on") || word.equals("true")));
        Gen<Setting> counts = pick(List.of("procs", "maxCarriers"))
                .zip(integers().between(1, 32_767), (name, count) -> new Setting(name, "" + count, (long) count));
        Map<String, Long> nanos = Map.of("us", 1_000L, "ms", 1_000_000L, "", 1_000_000L, "s", 1_000_000_000L);
        Gen<Setting> durations = pick(List.of("slice", "schedtrace"))
                .zip(
                        integers().between(100, 80_000),
                        pick(List.of("us", "ms", "", "s")),
                        (name, amount, unit) -> new Setting(name, amount + unit, amount * nanos.get(unit)));
        return switches.mix(counts).mix(durations, 33);
    }

    private static String asTyped(String text, Random style) {
        List<String> blanks = List.of("", "", " ", "  ", "\t", "\r\n", "\u00a0", "\ufeff");
        StringBuilder typed = new StringBuilder(blanks.get(style.nextInt(blanks.size())));
        text.chars().forEach(c -> typed.append((char) (style.nextBoolean() ? Character.toUpperCase(c) : c)));
        return typed + blanks.get(style.nextInt(blanks.size()));
    }
}
