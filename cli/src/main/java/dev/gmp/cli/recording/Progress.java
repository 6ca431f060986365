package dev.gmp.cli.recording;

import dev.gmp.cli.Terminal;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.LongSupplier;

/** A line on a terminal that says how far the reading has got. Quick work, and work with no terminal, shows none. */
final class Progress implements AutoCloseable {
    private static final long PERIOD_NANOS = 250_000_000;

    private final PrintWriter out;
    private final boolean terminal;
    private final LongSupplier clock;
    private long shownAt;
    private double furthest;
    private boolean shown;

    Progress(PrintWriter out, boolean terminal, LongSupplier clock) {
        this.out = out;
        this.terminal = terminal;
        this.clock = clock;
        this.shownAt = clock.getAsLong();
    }

    /** Events come only roughly in the order of time, so {@code fraction} may go back; the line does not. */
    void show(long events, double fraction) {
        furthest = Math.min(1, Math.max(furthest, fraction));
        long now = clock.getAsLong();
        if (terminal && now - shownAt >= PERIOD_NANOS) {
            shownAt = now;
            shown = true;
            out.printf(Locale.ROOT, "%sReading: %.0f%%, %,d events", Terminal.ERASE_LINE, furthest * 100, events);
            out.flush();
        }
    }

    @Override
    public void close() {
        if (shown) {
            out.print(Terminal.ERASE_LINE);
            out.flush();
        }
    }
}
