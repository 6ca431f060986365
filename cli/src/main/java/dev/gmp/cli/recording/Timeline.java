package dev.gmp.cli.recording;

import dev.gmp.cli.recording.ChromeTrace.Group;
import dev.gmp.cli.recording.ChromeTrace.Lane;
import java.io.IOException;
import java.util.Map;

/** Says what each event looks like in a Chrome trace. */
final class Timeline implements Recording.Reader {
    private static final Group PROCESSORS = new Group(1, "Processors (P)");
    private static final Group CARRIERS = new Group(2, "Carriers (M)");
    private static final Group SCHEDULER = new Group(3, "Scheduler");

    /** Viewers take a lane's number for a thread id, which must differ between groups and not be 0. */
    private static final int FIRST_PROCESSOR = 1_000;

    private static final int FIRST_CARRIER = 1_000_000;
    private static final Lane ELSEWHERE = new Lane(SCHEDULER, 3, "Platform threads");

    private final ChromeTrace trace;
    private final Span window;
    private final Stacks stacks = new Stacks();
    private boolean hasRuns;

    Timeline(ChromeTrace trace, Span window) {
        this.trace = trace;
        this.window = window;
    }

    boolean hasRuns() {
        return hasRuns;
    }

    @Override
    public void accept(Entry entry) throws IOException {
        Span span = entry.span().within(window);
        switch (entry.type()) {
            case "gmp.GStart" -> run(entry, span);
            case "gmp.GCreate" -> wake(entry, "start", span);
            case "gmp.GUnblock" -> wake(entry, "wake by " + entry.text("cause"), span);
            case "gmp.GSteal" ->
                trace.instant(
                        place(entry, "p", "m"),
                        "steal",
                        span.start(),
                        Map.of("g", entry.number("g"), "from P", entry.id("fromP")));
            case "gmp.MSpin" -> trace.slice(carrier(entry.id("m")), "spinning", span, Map.of());
            case "gmp.MPark" ->
                trace.slice(carrier(entry.id("m")), entry.flag("watching") ? "polling" : "parked", span, Map.of());
            case "gmp.MState" -> trace.declare(carrier(entry.id("m")));
            case "gmp.PState" -> trace.declare(processor(entry.id("p")));
            case "gmp.PRetake" ->
                trace.instant(processor(entry.id("p")), "retake", span.start(), Map.of("g", entry.number("g")));
            case "gmp.PResize" -> trace.counter(ELSEWHERE, "Processors", span.start(), entry.id("after"));
            case "gmp.Hog" -> episode(entry, "hog", span);
            case "gmp.Stuck" -> episode(entry, "stuck", span);
            case "gmp.GSyscall" -> episode(entry, "blocking call", span);
            case "gmp.Statistics" -> {
                trace.counter(ELSEWHERE, "Runnable threads", span.start(), entry.number("queued"));
                trace.counter(ELSEWHERE, "Live threads", span.start(), entry.number("liveThreads"));
            }
            default -> {}
        }
    }

    private void run(Entry entry, Span span) throws IOException {
        hasRuns = true;
        int p = entry.id("p");
        int m = entry.id("m");
        String name = entry.threadLabel();
        Map<String, ?> args = Map.of("g", entry.number("g"), "p", p, "m", m, "until", entry.text("until"));
        trace.slice(carrier(m), name, span, args);
        if (p >= 0) {
            trace.slice(processor(p), name, span, args);
        }
    }

    /** An arrow needs a slice to start from, and a timer or a socket wakes a thread between runs. */
    private void wake(Entry entry, String name, Span span) throws IOException {
        if (!span.equals(entry.span())) {
            return;
        }
        Lane from = place(entry, "p", "m");
        Span moment = new Span(span.start(), span.start() + 1);
        trace.slice(
                from,
                name,
                moment,
                Map.of("g", entry.number("g"), "by", entry.number("by"), "waited ns", span.nanos()));
        trace.arrow(from, place(entry, "nextP", "nextM"), name, span);
    }

    private void episode(Entry entry, String kind, Span span) throws IOException {
        Stack stack = stacks.of(entry);
        Map<String, ?> args =
                Map.of("g", entry.number("g"), "m", entry.id("m"), "stack", String.join("\n", stack.frames()));
        trace.overlapping(ELSEWHERE, (kind + " " + stack.shortMethod()).strip(), span, args);
    }

    private static Lane place(Entry entry, String processorField, String carrierField) {
        int p = entry.id(processorField);
        int m = entry.id(carrierField);
        if (p >= 0) {
            return processor(p);
        }
        return m >= 0 ? carrier(m) : ELSEWHERE;
    }

    private static Lane processor(int p) {
        return new Lane(PROCESSORS, FIRST_PROCESSOR + p, "P" + p);
    }

    private static Lane carrier(int m) {
        return new Lane(CARRIERS, FIRST_CARRIER + m, "gmp-m-" + m);
    }
}
