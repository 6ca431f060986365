package dev.gmp.services.driver;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** Requests to one path, from a platform thread for each connection, until it is closed. */
public final class Traffic implements AutoCloseable {
    private final Recorder latency = new Recorder(3);
    private final Queue<IOException> errors = new ConcurrentLinkedQueue<>();
    private final List<Client> clients;
    private volatile boolean stopped;
    private long markNanos = System.nanoTime();

    /**
     * What happened in one stretch of time.
     *
     * @param latency in nanoseconds; a request that is still waiting counts with its wait so far
     */
    public record Phase(long replies, long nanos, Histogram latency) {
        public double perSecond() {
            return replies * 1e9 / nanos;
        }

        public double millisAt(double percentile) {
            return latency.getValueAtPercentile(percentile) / 1e6;
        }
    }

    private Traffic(int port, String path, int connections, LongSupplier schedule, Predicate<String> expected) {
        clients = Stream.generate(() -> new Client(port, path, schedule, expected))
                .limit(connections)
                .toList();
        clients.forEach(Thread::start);
    }

    /** Each connection sends its next request as soon as the last is answered. */
    public static Traffic closedLoop(Service service, String path, int connections) {
        return closedLoop(service, path, connections, body -> true);
    }

    public static Traffic closedLoop(Service service, String path, int connections, Predicate<String> expected) {
        return new Traffic(service.port(), path, connections, System::nanoTime, expected);
    }

    /** Latency counts from when a request was due, so a stall is charged for every request that it holds up. */
    public static Traffic atRate(Service service, String path, int connections, int perSecond) {
        var due = new AtomicLong(System.nanoTime());
        long interval = 1_000_000_000L / perSecond;
        return new Traffic(service.port(), path, connections, () -> due.addAndGet(interval), body -> true);
    }

    public Phase measure(Duration duration) throws InterruptedException {
        mark();
        Thread.sleep(duration);
        return sinceMark();
    }

    public void mark() {
        latency.reset();
        markNanos = System.nanoTime();
    }

    public Phase sinceMark() {
        Histogram phase = latency.getIntervalHistogram();
        long replies = phase.getTotalCount();
        long end = System.nanoTime();
        for (Client client : clients) {
            long waited = end - client.due;
            if (waited > 0) {
                phase.recordValue(waited);
            }
        }
        return new Phase(replies, end - markNanos, phase);
    }

    /** Waits for the requests under way, and throws if any request failed. */
    @Override
    public void close() throws IOException {
        stopped = true;
        clients.forEach(LockSupport::unpark);
        try {
            for (Client client : clients) {
                client.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (!errors.isEmpty()) {
            throw new IOException(
                    errors.size() + " connections failed, the first with " + errors.peek(), errors.peek());
        }
    }

    private final class Client extends Thread {
        private final int port;
        private final String path;
        private final LongSupplier schedule;
        private final Predicate<String> expected;

        /** When its current request was or will be due. */
        private volatile long due = System.nanoTime();

        Client(int port, String path, LongSupplier schedule, Predicate<String> expected) {
            this.port = port;
            this.path = path;
            this.schedule = schedule;
            this.expected = expected;
            setDaemon(true);
        }

        @Override
        public void run() {
            try (var connection = new HttpConnection(port)) {
                while (awaitTurn()) {
                    String body = connection.get(path);
                    if (!expected.test(body)) {
                        throw new IOException(path + " gave the unexpected " + body);
                    }
                    latency.recordValue(System.nanoTime() - due);
                }
            } catch (IOException e) {
                errors.add(e);
            }
        }

        private boolean awaitTurn() {
            due = schedule.getAsLong();
            for (long early; !stopped && (early = due - System.nanoTime()) > 0; ) {
                LockSupport.parkNanos(early);
            }
            return !stopped;
        }
    }
}
