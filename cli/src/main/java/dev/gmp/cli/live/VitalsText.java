package dev.gmp.cli.live;

import static java.util.stream.Collectors.joining;

import dev.gmp.cli.Terminal;
import dev.gmp.cli.Units;
import dev.gmp.cli.wire.Vitals;
import dev.gmp.cli.wire.Vitals.Culprit;
import dev.gmp.cli.wire.Vitals.Delay;
import dev.gmp.cli.wire.Vitals.Proc;
import dev.gmp.cli.wire.Vitals.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Lays out one screen of {@code top}. */
final class VitalsText {
    /** More would push the totals off the screen. */
    private static final int MOST_PROCS = 16;

    private static final String DELAY_ROW = "%-15s%9s%9s%9s%9s%10s";
    private static final String PROC_ROW = "%4s%7s%10s%10s%12s";
    private static final String CULPRIT_ROW = "%4s%6s%9s  %s";

    private final StringBuilder screen = new StringBuilder();
    private final Vitals vitals;

    private VitalsText(Vitals vitals) {
        this.vitals = vitals;
    }

    static String screen(long pid, Vitals vitals) {
        VitalsText text = new VitalsText(vitals);
        text.totals(pid);
        text.delays();
        text.procs();
        text.culprits();
        return text.screen.toString();
    }

    private void totals(long pid) {
        long idle = vitals.procs().stream().filter(proc -> proc.machine() < 0).count();
        line(
                "JVM %d, up %s, %s (%d idle)",
                pid,
                Units.duration(vitals.uptimeNanos()),
                Units.count(vitals.procs().size(), "P"),
                idle);
        line(
                "Threads: %,d live, %,d queued (%,d in the global queue), oldest waiter %s",
                vitals.virtualThreads(),
                vitals.queued(),
                vitals.globalQueue(),
                Units.duration(vitals.oldestWaitNanos()));
        line("Waiting: %s, %s", Units.count(vitals.socketsWaitedOn(), "socket"), Units.count(vitals.timers(), "timer"));
        line("Ms:      %s", tallies(vitals.machines(), count -> count));
        line("Per sec: %s", tallies(vitals.events(), this::perSecond));
    }

    private void delays() {
        heading(DELAY_ROW, "", "p50", "p90", "p99", "max", "samples");
        delay("run-queue wait", vitals.queueWait());
        delay("timer lateness", vitals.timerLateness());
    }

    private void delay(String name, Delay delay) {
        List<String> cells = LongStream.of(delay.p50(), delay.p90(), delay.p99(), delay.max())
                .mapToObj(nanos -> delay.samples() == 0 ? "-" : Units.duration(nanos))
                .toList();
        line(DELAY_ROW, name, cells.get(0), cells.get(1), cells.get(2), cells.get(3), Units.count(delay.samples()));
    }

    private void procs() {
        heading(PROC_ROW, "P", "M", "queued", "timers", "runs/s");
        vitals.procs().stream()
                .sorted(Comparator.comparingInt(Proc::queued).reversed())
                .limit(MOST_PROCS)
                .sorted(Comparator.comparingInt(Proc::id))
                .forEach(proc -> line(
                        PROC_ROW,
                        proc.id(),
                        proc.machine() < 0 ? "idle" : proc.machine(),
                        proc.queued(),
                        Units.count(proc.timers()),
                        Units.count(perSecond(proc.runs()))));
        if (vitals.procs().size() > MOST_PROCS) {
            line("... and %d with queues no longer than these", vitals.procs().size() - MOST_PROCS);
        }
    }

    private void culprits() {
        if (!vitals.culprits().isEmpty()) {
            heading(CULPRIT_ROW, "M", "nice", "for", "held by");
        }
        for (Culprit culprit : vitals.culprits()) {
            String who = Stacks.method(culprit.stack()) + ", "
                    + culprit.activity().words() + ", thread " + Stacks.name(culprit.thread());
            line(CULPRIT_ROW, culprit.machine(), culprit.nice(), Units.duration(culprit.forNanos()), who);
        }
    }

    private long perSecond(long count) {
        return Math.round(count * 1e9 / vitals.intervalNanos());
    }

    private static String tallies(List<Tally> tallies, LongUnaryOperator scale) {
        return tallies.stream()
                .map(tally -> Units.count(scale.applyAsLong(tally.count())) + " " + tally.name())
                .collect(joining(", "));
    }

    private void heading(String format, Object... cells) {
        screen.append('\n');
        line(format, cells);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private void line(String format, Object... values) {
        screen.append(Terminal.safe(String.format(Locale.ROOT, format, values))).append('\n');
    }
}
