package dev.gmp.it.live;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gmp.Gmp;
import dev.gmp.it.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's Java examples on a virtual thread, and holds each to its {@code // prints} comments. */
class DocExamplesIT {
    private static final String PROGRAM = """
            import dev.gmp.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.concurrent.locks.*;

            class Examples {
                public static void main(String[] arguments) throws Exception {
                    Executors.newVirtualThreadPerTaskExecutor().submit(() -> {
                        EXAMPLES
                        return null;
                    }).get();
                }
            }
            """;

    @Test
    void everyExamplePrintsWhatItSays(@TempDir Path directory) throws Exception {
        List<String> examples = new ArrayList<>(Docs.blocks("go.md", "java"));
        examples.addAll(Docs.blocks("api.md", "java"));
        String body = examples.stream().collect(joining("}\n{\n", "{\n", "}\n"));
        List<String> expected = Pattern.compile("// prints (.*)")
                .matcher(body)
                .results()
                .map(comment -> comment.group(1))
                .toList();
        Path source = Files.writeString(directory.resolve("Examples.java"), PROGRAM.replace("EXAMPLES", body));

        String printed = Jvm.java(source.toString())
                .agent("strict=on")
                .libraries(Gmp.class)
                .run()
                .assertSuccess()
                .out();
        assertThat(examples).isNotEmpty().allMatch(example -> example.contains("// prints "));
        assertThat(printed.lines()).containsExactlyElementsOf(expected);
    }
}
