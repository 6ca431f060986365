package dev.gmp.it;

import java.util.concurrent.atomic.AtomicReference;

/** Tells a forked program which scheduler runs its virtual threads. Needs nothing but the JDK. */
public final class Carriers {
    public static final String GMP = "gmp-m-";
    public static final String STOCK = "ForkJoinPool-";

    private Carriers() {}

    /** The name of the calling virtual thread's carrier. */
    public static String current() {
        String description = Thread.currentThread().toString();
        return description.substring(description.lastIndexOf('@') + 1);
    }

    /** The name of the carrier that a new virtual thread gets. */
    public static String ofNewThread() throws InterruptedException {
        AtomicReference<String> carrier = new AtomicReference<>();
        Thread.startVirtualThread(() -> carrier.set(current())).join();
        return carrier.get();
    }
}
