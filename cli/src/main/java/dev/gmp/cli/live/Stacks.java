package dev.gmp.cli.live;

import dev.gmp.cli.Frames;
import dev.gmp.cli.wire.Census.Member;
import java.util.ArrayList;
import java.util.List;

/** Stacks and threads in words. The text is as the application gave it: not yet safe for a terminal. */
final class Stacks {
    private static final int LONGEST_NAME = 80;

    private Stacks() {}

    /** The method by which the stack is known, such as {@code Cart.checkOut}. */
    static String method(List<StackTraceElement> stack) {
        if (stack.isEmpty()) {
            return "(not started)";
        }
        StackTraceElement frame = stack.get(culprit(stack));
        return Frames.shortName(frame.getClassName(), frame.getMethodName());
    }

    /** At most {@code depth} frames, from the JDK method that the application called; its insides tell nothing. */
    static List<String> excerpt(List<StackTraceElement> stack, int depth) {
        int first = Math.max(0, culprit(stack) - 1);
        int end = Math.min(stack.size(), first + depth);
        List<String> lines = new ArrayList<>();
        stack.subList(first, end).forEach(frame -> lines.add("at " + line(frame)));
        if (end < stack.size()) {
            lines.add("... " + (stack.size() - end) + " more");
        }
        return lines;
    }

    static String line(StackTraceElement frame) {
        // Without the class loader and the module.
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }

    static String name(Member thread) {
        String name = thread.name();
        if (name.length() > LONGEST_NAME) {
            name = name.substring(0, LONGEST_NAME) + "...";
        }
        return "#" + thread.id() + (name.isEmpty() ? "" : " \"" + name + "\"");
    }

    private static int culprit(List<StackTraceElement> stack) {
        return Frames.culprit(stack, StackTraceElement::getClassName);
    }
}
