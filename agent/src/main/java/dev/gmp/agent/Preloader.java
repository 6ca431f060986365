package dev.gmp.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Loads classes ahead of need: a class that loads inside a hook can deadlock, or recurse into the hook. */
public final class Preloader {
    private Preloader() {}

    /** Loads and initialises every class of the packages, nested ones included, but not their subpackages. */
    public static void preload(String... packages) {
        for (String name : packages) {
            // The build writes this list for each of the project's packages.
            String classes = new String(Resources.read(name.replace('.', '/') + "/classes.list"), UTF_8);
            for (String className : classes.split("\n", -1)) {
                try {
                    Class.forName(className, true, Preloader.class.getClassLoader());
                } catch (ClassNotFoundException e) {
                    throw new IllegalStateException("the agent's jar has no " + className, e);
                }
            }
        }
    }
}
