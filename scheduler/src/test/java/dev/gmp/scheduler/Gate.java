package dev.gmp.scheduler;

import static dev.gmp.scheduler.Testbed.until;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Holds the threads that come to it, until it is opened. */
final class Gate {
    private final CompletableFuture<Void> opened = new CompletableFuture<>();
    private final AtomicInteger arrivals = new AtomicInteger();

    void pass() {
        arrivals.incrementAndGet();
        opened.join();
    }

    void open() {
        opened.complete(null);
    }

    int arrivals() {
        return arrivals.get();
    }

    void awaitArrivals(int count) {
        until(count + " threads are at the gate", () -> arrivals() >= count);
    }
}
