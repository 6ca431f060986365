package dev.gmp.agent;

import jdk.internal.vm.ContinuationSupport;

/** Where the agent can run. */
public final class Compatibility {
    private Compatibility() {}

    /**
     * Checks the JDK, the JVM and the operating system.
     *
     * @throws UnsupportedOperationException with the reason, if the agent cannot run here
     */
    public static void require() {
        int jdk = Runtime.version().feature();
        if (jdk != 21 && jdk != 25) {
            throw new UnsupportedOperationException("gmp needs JDK 21 or 25, and this is JDK " + jdk);
        }
        String os = System.getProperty("os.name");
        if (!os.equals("Linux")) {
            throw new UnsupportedOperationException("gmp needs Linux, and this is " + os);
        }
        String vm = System.getProperty("java.vm.name");
        if (vm.contains("J9")) {
            throw new UnsupportedOperationException("gmp needs the HotSpot JVM, and this is " + vm);
        }
        if (!ContinuationSupport.isSupported()) {
            throw new UnsupportedOperationException(
                    "gmp needs continuations, and this JVM has none (-XX:-VMContinuations)");
        }
    }
}
