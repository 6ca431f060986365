package dev.gmp.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gmp.bench.report.Grid;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
    @Test
    void aWordChoosesBySuiteTableNameOrSize() {
        assertThat(names("core")).containsAll(Grid.TWELVE);
        assertThat(names("controls")).containsExactly("locked:1", "locked:16", "resize:100", "census:1000000");
        assertThat(names(" Pairs ")).containsExactly("pairs:1", "pairs:100");
        assertThat(names("pairs:1")).containsExactly("pairs:1");
        assertThat(names("pairs:7")).containsExactly("pairs:7");
        assertThat(names("all")).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pair", "pairs:0", "pairs:", "pairs:99999999999", "jetty/nothing", ""})
    void anUnknownWordIsNamed(String word) {
        assertThatIllegalArgumentException().isThrownBy(() -> names(word)).withMessageContaining("'" + word + "'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"500", "500ms", "0.5s", " 500 MS "})
    void aTimeMayHaveAUnit(String text) {
        assertThat(Settings.parseDuration(text)).isEqualTo(Duration.ofMillis(500));
    }

    private static List<String> names(String word) {
        return new Catalogue().select(word).stream().map(Benchmark::name).toList();
    }
}
