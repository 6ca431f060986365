package dev.gmp.cli.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gmp.cli.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;

/** The report as one page. All that comes from the recording is in it as JSON, which its script shows as text. */
final class HtmlReport {
    private static final int MOST_SITES = 25;

    private HtmlReport() {}

    static void write(Digest digest, Activity activity, Writer out) throws IOException {
        out.write(resource("report.html")
                .replace("/*STYLE*/", resource("report.css"))
                .replace("/*SCRIPT*/", resource("report.js") + resource("timeline.js"))
                // Without a '<' nothing in the data can end its script element.
                .replace("/*DATA*/", data(digest, activity).replace("<", "\\u003c")));
    }

    private static String data(Digest digest, Activity activity) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Json.compact(text)) {
            json.writeStartObject();
            json.writeFieldName("report");
            new JsonReport(json, MOST_SITES).write(digest);
            json.writeStringField("noFindings", Finding.NONE);
            json.writeFieldName("longestWaits");
            json.writeArray(digest.waits.longestByBin(), 0, Waits.BINS);
            activity.write(json);
            json.writeEndObject();
        }
        return text.toString();
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
