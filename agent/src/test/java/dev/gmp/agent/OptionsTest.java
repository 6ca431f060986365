package dev.gmp.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gmp.launcher.OptionParser;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private static final int PROCESSORS = 6;

    private final Properties system = new Properties();

    private Options options(String text) {
        return Options.of(OptionParser.parse(text), system, PROCESSORS);
    }

    @Test
    void defaultsAreTheDocumentedOnes() {
        Options defaults = options("");
        assertThat(defaults)
                .isEqualTo(options("maxCarriers=10000,slice=10ms,preempt=on,confine=on,mountEvents=auto,netpoll=on,"
                        + "schedtrace=off,scheddetail=off,trace=off,traceSize=256m,chaos=off,strict=off,enabled=on"));
        assertThat(defaults.schedtraceNanos()).isZero();
        assertThat(defaults.trace()).isNull();
        assertThat(defaults.chaos()).isEmpty();
    }

    @Test
    void eachOptionReachesItsComponent() {
        assertThat(options("procs=3,maxCarriers=7,slice=2,preempt=off,mountEvents=on,netpoll=off,schedtrace=5,"
                        + "trace=a.jfr,traceSize=2m,chaos=0,strict"))
                .isEqualTo(new Options(
                        3,
                        true,
                        7,
                        2_000_000,
                        false,
                        true,
                        true,
                        false,
                        5_000_000,
                        false,
                        Path.of("a.jfr"),
                        2 << 20,
                        OptionalLong.of(0),
                        true));
    }

    @Test
    void onChoosesAValue() {
        Options options = options("trace=on,schedtrace=on,chaos=on");
        assertThat(options.trace()).hasToString("gmp-" + ProcessHandle.current().pid() + ".jfr");
        assertThat(options.schedtraceNanos()).isEqualTo(1_000_000_000);
        assertThat(options.chaos()).isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''            |   |        | 6     | false | 10000
            ''            | 3 |        | 3     | true  | 10000
            procs=2       | 3 |        | 2     | true  | 10000
            ''            |   | 4      | 4     | false | 4
            ''            |   | 100000 | 6     | false | 32767
            maxCarriers=2 | 3 | 50     | 2     | true  | 2
            procs=20000   |   |        | 20000 | true  | 20000
            """)
    void optionsComeBeforeTheJdksPropertiesAndCarriersCapProcs(
            String text, String parallelism, String maxPoolSize, int procs, boolean fixed, int maxCarriers) {
        if (parallelism != null) {
            system.setProperty("jdk.virtualThreadScheduler.parallelism", parallelism);
        }
        if (maxPoolSize != null) {
            system.setProperty("jdk.virtualThreadScheduler.maxPoolSize", maxPoolSize);
        }
        assertThat(options(text))
                .extracting(Options::procs, Options::procsFixed, Options::maxCarriers)
                .containsExactly(procs, fixed, maxCarriers);
    }

    @Test
    void aBadPropertyIsNamed() {
        system.setProperty("jdk.virtualThreadScheduler.parallelism", "0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> options(""))
                .withMessage("jdk.virtualThreadScheduler.parallelism must be a positive number, not '0'");
    }
}
