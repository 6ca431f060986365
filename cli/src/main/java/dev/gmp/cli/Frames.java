package dev.gmp.cli;

import java.util.List;
import java.util.function.Function;

/** Picks the frame by which a stack is named. */
public final class Frames {
    private static final List<String> RUNTIME_PACKAGES = List.of(
            "java.",
            "javax.",
            "jdk.",
            "sun.",
            "com.sun.",
            "dev.gmp.scheduler.",
            "dev.gmp.linux.",
            "dev.gmp.agent.",
            "dev.gmp.jfr.");

    private Frames() {}

    /** Whether the class is the JDK's or the scheduler's, and so not the code that a user is looking for. */
    public static boolean isRuntime(String className) {
        return RUNTIME_PACKAGES.stream().anyMatch(className::startsWith);
    }

    /** The index of the innermost frame of the application, or 0 if there is none. */
    public static <F> int culprit(List<F> innermostFirst, Function<F, String> className) {
        for (int depth = 0; depth < innermostFirst.size(); depth++) {
            if (!isRuntime(className.apply(innermostFirst.get(depth)))) {
                return depth;
            }
        }
        return 0;
    }

    /** Such as {@code Thumbnail.render}. */
    public static String shortName(String className, String methodName) {
        return className.substring(className.lastIndexOf('.') + 1) + "." + methodName;
    }
}
