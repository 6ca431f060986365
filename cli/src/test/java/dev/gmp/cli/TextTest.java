package dev.gmp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    private static final String HOSTILE = "\033[2J\r\n\233" + (char) 0x202e + "\"$1";

    @Test
    void terminalCommandsBecomeText() {
        assertThat(Terminal.safe(HOSTILE)).isEqualTo("\\u001b[2J\\u000d\\u000a\\u009b\\u202e\"$1");
    }

    @Test
    void everyScriptIsKept() {
        assertThat(Terminal.safe("größe 线程 🧵 <b>")).isEqualTo("größe 线程 🧵 <b>");
    }

    @Test
    void jsonIsPrintableAscii() throws IOException {
        StringWriter out = new StringWriter();
        try (JsonGenerator json = Json.compact(out)) {
            json.writeString(HOSTILE);
        }
        assertThat(out).hasToString("\"\\u001B[2J\\r\\n\\u009B\\u202E\\\"$1\"");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0 ns",
        "850000, 850 us",
        "9960000, 10 ms",
        "3600000000, 3.6 s",
        "720000000000, 12 min",
        "9000000000000, 2.5 h"
    })
    void durationsTakeTheNearestUnit(long nanos, String text) {
        assertThat(Units.duration(nanos)).isEqualTo(text);
    }

    @Test
    void theCulpritIsTheInnermostApplicationFrame() {
        assertThat(Frames.culprit(List.of("java.lang.Thread", "shop.Cart", "shop.Main"), name -> name))
                .isEqualTo(1);
    }
}
