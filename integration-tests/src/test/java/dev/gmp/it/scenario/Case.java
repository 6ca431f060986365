package dev.gmp.it.scenario;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A scenario with its arguments: none, or one enum constant. */
record Case(Method method, List<Object> arguments) {
    /** The cases of a class whose {@link #name} holds a match of {@code pattern}. */
    static Stream<Case> in(Class<?> type, String pattern) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Scenario.class))
                .sorted(Comparator.comparing(Method::getName))
                .flatMap(Case::of)
                .filter(each -> each.name().matches(".*(" + pattern + ").*"));
    }

    private static Stream<Case> of(Method method) {
        if (method.getParameterCount() == 0) {
            return Stream.of(new Case(method, List.of()));
        }
        List<String> wanted = List.of(method.getAnnotation(Scenario.class).with());
        List<Case> cases = Stream.of(method.getParameterTypes()[0].getEnumConstants())
                .filter(constant -> wanted.isEmpty() || wanted.contains(constant.toString()))
                .map(constant -> new Case(method, List.of(constant)))
                .toList();
        if (cases.size() < wanted.size()) {
            throw new IllegalArgumentException(method + " lacks one of the constants " + wanted);
        }
        return cases.stream();
    }

    String name() {
        String variant = arguments.isEmpty() ? "" : ":" + arguments.getFirst();
        return method.getDeclaringClass().getSimpleName() + "." + method.getName() + variant;
    }

    int seconds() {
        return method.getAnnotation(Scenario.class).seconds() + (int) Stress.DURATION.toSeconds();
    }

    void run() throws Exception {
        method.setAccessible(true);
        try {
            method.invoke(null, arguments.toArray());
        } catch (InvocationTargetException e) {
            throw Worker.rethrow(e.getCause());
        }
    }
}
