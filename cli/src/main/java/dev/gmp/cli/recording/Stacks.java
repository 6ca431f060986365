package dev.gmp.cli.recording;

import dev.gmp.cli.Frames;
import dev.gmp.jfr.StackText;
import java.util.IdentityHashMap;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;

/** Gives the stack of an event as frames, whether JFR took it or the event holds it as text. */
final class Stacks {
    /** The parser makes new objects for each chunk, so old ones must be let go. */
    private static final int CACHE_SIZE = 4096;

    private final IdentityHashMap<RecordedStackTrace, Stack> cache = new IdentityHashMap<>();

    Stack of(Entry entry) {
        if (entry.event().hasField("stack")) {
            return withoutMachinery(entry.text("stack").lines());
        }
        RecordedStackTrace trace = entry.event().getStackTrace();
        if (trace == null) {
            return Stack.UNKNOWN;
        }
        if (cache.size() >= CACHE_SIZE) {
            cache.clear();
        }
        return cache.computeIfAbsent(trace, Stacks::frames);
    }

    private static Stack frames(RecordedStackTrace trace) {
        return withoutMachinery(trace.getFrames().stream()
                .filter(frame -> frame.getMethod() != null && !frame.getMethod().isHidden())
                .map(Stacks::frame));
    }

    /** Drops the frames of the tracer, the hooks and the continuation. Stacks share the text of a frame. */
    private static Stack withoutMachinery(Stream<String> frames) {
        return new Stack(
                frames.filter(frame -> !isMachinery(frame)).map(String::intern).toList());
    }

    private static boolean isMachinery(String frame) {
        return frame.startsWith("jdk.internal.vm.") || (frame.startsWith("dev.gmp.") && Frames.isRuntime(frame));
    }

    private static String frame(RecordedFrame frame) {
        RecordedMethod method = frame.getMethod();
        return StackText.frame(method.getType().getName(), method.getName(), frame.getLineNumber());
    }
}
