package dev.gmp.services.driver;

import java.io.IOException;

/** Keeps a number of /cpu requests in flight until it is closed. */
public final class CpuHogs implements AutoCloseable {
    private final Service service;
    private final Traffic traffic;
    private double lastProgress;
    private long lastNanos;

    public CpuHogs(Service service, int count) throws IOException, InterruptedException {
        this.service = service;
        mark();
        traffic = Traffic.closedLoop(service, "/cpu", count);
    }

    /** Begins the stretch of time that {@link #perSecond} covers. */
    public void mark() throws IOException, InterruptedException {
        lastProgress = service.cpuProgress();
        lastNanos = System.nanoTime();
    }

    /** Requests' worth of work a second. Counting replies would be too coarse: hogs that share fairly end together. */
    public double perSecond() throws IOException, InterruptedException {
        return (service.cpuProgress() - lastProgress) * 1e9 / (System.nanoTime() - lastNanos);
    }

    @Override
    public void close() throws IOException {
        try (traffic) {
            service.cancelCpuRequests();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
