package dev.gmp.agent.manage;

import java.util.ArrayList;
import java.util.List;

/**
 * Cuts the recent past out of totals since the start: the last ten seconds, or back to the last reading before that.
 * Readings alone move it, since a thread that did would wake an idle process.
 */
final class RecentWindow {
    private static final long LENGTH_NANOS = 10_000_000_000L;
    private static final long STEP_NANOS = 1_000_000_000L;

    /** Earlier readings, oldest first, at least a step apart. No M takes this lock. */
    private final List<Delays> marks = new ArrayList<>();

    synchronized Delays advanceTo(Delays total) {
        if (marks.isEmpty() || total.spanNanos() - marks.getLast().spanNanos() >= STEP_NANOS) {
            marks.add(total);
        }
        while (marks.size() > 1 && isOldEnough(marks.get(1), total)) {
            marks.removeFirst();
        }
        return isOldEnough(marks.getFirst(), total) ? total.since(marks.getFirst()) : total;
    }

    private static boolean isOldEnough(Delays mark, Delays total) {
        return total.spanNanos() - mark.spanNanos() >= LENGTH_NANOS;
    }
}
