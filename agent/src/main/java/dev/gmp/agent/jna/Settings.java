package dev.gmp.agent.jna;

import org.jspecify.annotations.Nullable;

/** Stands in for the system properties, so that the application's JNA and ours do not see each other's settings. */
public final class Settings {
    private Settings() {}

    public static @Nullable String getProperty(String name) {
        return getProperty(name, null);
    }

    public static @Nullable String getProperty(String name, @Nullable String byDefault) {
        if (name.equals("jna.platform.library.path")) {
            // Left unset, JNA runs ldconfig to fill it. We call only what the process has loaded already.
            return "";
        }
        boolean jnas = name.startsWith("jna.") || name.startsWith("jnidispatch.");
        return System.getProperty(jnas ? "gmp." + name : name, byDefault);
    }

    public static boolean getBoolean(String name) {
        return Boolean.parseBoolean(getProperty(name));
    }

    /** JNA sets properties only to tell others about itself. */
    public static @Nullable String setProperty(String name, String value) {
        return null;
    }
}
