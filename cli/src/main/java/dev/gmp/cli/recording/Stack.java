package dev.gmp.cli.recording;

import dev.gmp.cli.Frames;
import dev.gmp.jfr.StackText;
import java.util.List;
import java.util.function.Function;

/** Frames in the form of {@link StackText}, innermost first; none if the stack is not known. */
record Stack(List<String> frames) {
    static final Stack UNKNOWN = new Stack(List.of());

    /** The innermost method of the application, with its package; empty if the stack is not known. */
    String method() {
        return frames.isEmpty() ? "" : StackText.method(frames.get(culprit()));
    }

    /** Such as {@code Thumbnail.render}. */
    String shortMethod() {
        String method = method();
        int dot = method.lastIndexOf('.');
        return dot < 0 ? method : Frames.shortName(method.substring(0, dot), method.substring(dot + 1));
    }

    /** The few frames that say most: the application's innermost, after the JDK method that they called. */
    List<String> excerpt(int size) {
        return frames.stream().skip(Math.max(0, culprit() - 1)).limit(size).toList();
    }

    private int culprit() {
        return Frames.culprit(frames, Function.identity());
    }
}
