package dev.gmp.cli.recording;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gmp.cli.Json;
import dev.gmp.cli.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "report",
        description = "Says what held the scheduler back in a recording, worst first: hogs, stuck carriers, "
                + "run-queue wait, and where threads block.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private Input input;

    @Option(names = "--json", description = "Print JSON in place of text.")
    private boolean json;

    @Option(
            names = "--html",
            paramLabel = "OUT.html",
            description = "Also write one self-contained page, with a timeline.")
    private @Nullable Path html;

    @Override
    public Integer call() throws IOException {
        Recording recording = input.open();
        Digest digest = new Digest(recording);
        if (html == null) {
            recording.read(input.progress(), digest);
        } else {
            readIntoPage(recording, digest, html);
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            try (JsonGenerator generator = Json.indented(out)) {
                new JsonReport(generator).write(digest);
            }
            out.println();
        } else {
            new TextReport(out).write(digest);
        }
        Terminal.finish(out);
        return ExitCode.OK;
    }

    private void readIntoPage(Recording recording, Digest digest, Path page) throws IOException {
        input.checkOutput(page);
        Activity activity = new Activity(recording.window());
        recording.read(input.progress(), entry -> {
            digest.accept(entry);
            activity.accept(entry);
        });
        try (Writer out = Input.create(page)) {
            HtmlReport.write(digest, activity, out);
        }
    }
}
