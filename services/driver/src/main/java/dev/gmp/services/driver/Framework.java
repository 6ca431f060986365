package dev.gmp.services.driver;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The sample services. */
public enum Framework {
    HELIDON,
    JETTY,
    SPRING;

    /** The paths that do not hog a processor. /proxy needs a backend, and /db a database. */
    public List<String> paths() {
        return this == SPRING
                ? List.of("/plain", "/sleep", "/fanout", "/proxy", "/db")
                : List.of("/plain", "/sleep", "/fanout", "/proxy");
    }

    public ProcessBuilder command(List<String> jvmOptions) {
        Path target = Checkout.ROOT.resolve("services/" + this + "/target");
        String jar = target.resolve(this + ".jar").toString();
        return this == SPRING
                ? Checkout.java(jvmOptions, "-jar", jar)
                : Checkout.java(jvmOptions, "-cp", jar + ":" + target + "/lib/*", "dev.gmp.services." + this + ".Main");
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
