package dev.gmp.it.live;

import dev.gmp.it.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The manual, for tests that hold it to what it shows. */
final class Docs {
    private Docs() {}

    static String page(String name) throws IOException {
        return Files.readString(Jvm.root().resolve("docs").resolve(name));
    }

    /** The page's fenced blocks in one language. */
    static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("(?ms)^```" + language + "\\R(.*?)^```")
                .matcher(page(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
