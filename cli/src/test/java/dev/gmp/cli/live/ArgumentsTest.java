package dev.gmp.cli.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest {
    @ParameterizedTest
    @CsvSource({"2, 2000", ".5, 500", "1.5s, 1500", "' 250 MS ', 250", "5m, 300000", "5min, 300000", "1h, 3600000"})
    void durationsAreReadAsPeopleTypeThem(String text, long millis) {
        assertThat(new Arguments.Nanos().convert(text)).isEqualTo(millis * 1_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "soon", "1,5", "3 days"})
    void otherDurationsAreRefusedWithAnExample(String text) {
        assertThatThrownBy(() -> new Arguments.Nanos().convert(text)).hasMessageContaining("such as 500ms");
    }

    @ParameterizedTest
    @ValueSource(strings = {"42", "  42\r", "042"})
    void aPidMayComeFromAFile(String text) {
        assertThat(new Arguments.Positive().convert(text)).isEqualTo(42);
    }
}
