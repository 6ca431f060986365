package dev.gmp.launcher;

import java.lang.instrument.Instrumentation;

/** The step from the launcher, which runs on Java 8, to the classes that need Java 21. */
final class HiddenClasses {
    private static final double JAVA_21_CLASS_VERSION = 65;

    private HiddenClasses() {}

    static Class<?> load(String name, Instrumentation instrumentation, boolean withCommands)
            throws ReflectiveOperationException {
        if (Double.parseDouble(System.getProperty("java.class.version")) < JAVA_21_CLASS_VERSION) {
            throw new UnsupportedOperationException(
                    "JDK 21 or 25 is needed, and this is JDK " + System.getProperty("java.specification.version"));
        }
        ClassLoader loader = (ClassLoader) Class.forName("dev.gmp.launcher.HiddenModule")
                .getDeclaredMethod("define", Instrumentation.class, boolean.class)
                .invoke(null, instrumentation, withCommands);
        return Class.forName(name, true, loader);
    }
}
