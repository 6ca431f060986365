package dev.gmp.agent;

import jdk.internal.vm.ContinuationSupport;

/** Where the agent can run. */
public final class Compatibility {
    /** Whether monitors unmount a virtual thread, and all else that came with that. Otherwise this is JDK 21. */
    public static final boolean JDK_25 = Runtime.version().feature() >= 25;

    private Compatibility() {}

    /**
     * Checks the JDK, the JVM and the operating system.
     *
     * @throws UnsupportedOperationException with the reason, if the agent cannot run here
     */
    public static void require() {
        int jdk = Runtime.version().feature();
        if (jdk != 21 && jdk != 25) {
            throw new UnsupportedOperationException("JDK 21 or 25 is needed, and this is JDK " + jdk);
        }
        String os = System.getProperty("os.name");
        if (!os.equals("Linux")) {
            throw new UnsupportedOperationException("Linux is needed, and this is " + os);
        }
        String vm = System.getProperty("java.vm.name");
        if (vm.contains("J9")) {
            throw new UnsupportedOperationException("the HotSpot JVM is needed, and this is " + vm);
        }
        if (!ContinuationSupport.isSupported()) {
            throw new UnsupportedOperationException(
                    "continuations are needed, and this JVM has none (-XX:-VMContinuations)");
        }
    }
}
