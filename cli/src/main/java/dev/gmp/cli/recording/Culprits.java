package dev.gmp.cli.recording;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** The methods that kept a carrier to themselves in one way, such as by computing. */
final class Culprits {
    /** One method, with the stack and the thread of its longest episode. */
    static final class Culprit {
        final String method;
        final Tally tally = new Tally();

        /** The bins of {@link Waits} in which it was at work. */
        final BitSet when = new BitSet();

        Stack stack = Stack.UNKNOWN;
        String thread = "";

        Culprit(String method) {
            this.method = method;
        }
    }

    private final Map<String, Culprit> byMethod = new HashMap<>();
    private final Span window;

    Culprits(Span window) {
        this.window = window;
    }

    /** Adds a part of an episode: a {@code gmp.Hog} or a {@code gmp.Stuck}. */
    void addPart(Entry entry, Stack stack) {
        Span span = new Span(entry.held().start(), entry.span().end());
        long total = entry.nanos("total");
        Tally tally = note(stack, entry.threadName("thread"), span, total).tally;
        if (!entry.flag("continued")) {
            tally.add(0);
        }
        tally.extend(span.nanos(), total);
    }

    void add(Stack stack, String thread, Span span) {
        note(stack, thread, span, span.nanos()).tally.add(span.nanos());
    }

    Collection<Culprit> all() {
        return byMethod.values();
    }

    private Culprit note(Stack stack, String thread, Span span, long total) {
        Culprit culprit = byMethod.computeIfAbsent(stack.method(), Culprit::new);
        if (total >= culprit.tally.longestNanos()) {
            culprit.stack = stack;
            culprit.thread = thread;
        }
        Waits.mark(culprit.when, window, span);
        return culprit;
    }
}
