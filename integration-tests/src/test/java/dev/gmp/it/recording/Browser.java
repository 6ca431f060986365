package dev.gmp.it.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gmp.it.Needs;
import dev.gmp.it.Nobody;
import dev.gmp.it.Running;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium. */
final class Browser {
    private static final Pattern ANSWER = Pattern.compile("data-answer=\"([^\"]*)\"");

    private Browser() {}

    /** Opens a copy of the page with the script added, and returns what the script's {@code probe()} gives. */
    static JsonNode probe(Path page, URI script) throws Exception {
        Path probed = page.resolveSibling("probed.html");
        Files.writeString(
                probed,
                Files.readString(page) + "<script>" + Files.readString(Path.of(script))
                        + "document.body.dataset.answer = encodeURIComponent(JSON.stringify(probe()));</script>");
        List<String> command = new ArrayList<>(List.of(
                Needs.program("chromium", "Debian's chromium").toString(),
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + page.resolveSibling("profile"),
                "--window-size=1280,900",
                "--dump-dom",
                probed.toUri().toString()));
        if (Nobody.isNeeded()) {
            command.add("--no-sandbox"); // Chromium does not start as root with its sandbox
        }
        Matcher answer = ANSWER.matcher(
                Running.run(command.toArray(String[]::new)).assertSuccess().out());
        assertThat(answer.find()).as("the page's scripts ran to their end").isTrue();
        return new ObjectMapper().readTree(URLDecoder.decode(answer.group(1), UTF_8));
    }
}
