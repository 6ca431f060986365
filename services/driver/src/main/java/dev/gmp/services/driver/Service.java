package dev.gmp.services.driver;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** A running sample service, on a loopback port of its own choice. */
public final class Service implements AutoCloseable {
    private final Child child;
    private final int port;

    /** Returns once it listens. */
    public Service(Child child) throws IOException, InterruptedException {
        this.child = child;
        port = Integer.parseInt(child.reply());
    }

    /** The echo server that /proxy calls. */
    public static Service backend() throws IOException, InterruptedException {
        String jar = Checkout.ROOT.resolve("services/common/target/common.jar").toString();
        return new Service(
                new Child(Checkout.java(List.of("-XX:+UseSerialGC"), "-cp", jar, "dev.gmp.services.Backend")));
    }

    /** The JVM option that makes another service use this one as its backend. */
    public String asBackend() {
        return "-Dbackend.port=" + port;
    }

    public Child child() {
        return child;
    }

    public int port() {
        return port;
    }

    public String get(String path) throws IOException {
        try (var connection = new HttpConnection(port)) {
            return connection.get(path);
        }
    }

    /** Throws unless its handlers run on the scheduler that is expected. */
    public void checkScheduler(boolean gmp) throws IOException {
        child.checkScheduler(get("/thread"), gmp);
    }

    /** How many /cpu requests it has computed, with the finished part of those under way. */
    double cpuProgress() throws IOException, InterruptedException {
        return Double.parseDouble(child.ask("progress", Duration.ZERO));
    }

    /** Makes /cpu return at once, until {@link #cpuProgress} is next called. */
    void cancelCpuRequests() throws IOException, InterruptedException {
        child.ask("cancel", Duration.ZERO);
    }

    @Override
    public void close() throws IOException {
        child.close();
    }
}
