package dev.gmp.services.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * A process that answers lines on its input with lines that start with "reply ", and ends when its input does. It
 * therefore cannot outlive this JVM.
 */
public final class Child implements AutoCloseable {
    private static final String REPLY = "reply ";
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final List<String> command;
    private final Process process;
    private final Thread reader;
    private final Queue<String> output = new ConcurrentLinkedQueue<>();

    /** An empty element marks the end of the process's output. */
    private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();

    public Child(ProcessBuilder builder) throws IOException {
        // These could put an agent into a JVM that is meant to have none.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        command = List.copyOf(builder.command());
        process = builder.redirectErrorStream(true).start();
        reader = Thread.ofPlatform().daemon().start(this::read);
    }

    public long pid() {
        return process.pid();
    }

    /** What it has printed besides its replies. */
    public String output() {
        return String.join("\n", output);
    }

    public String reply() throws IOException, InterruptedException {
        return replyAfter(Duration.ZERO);
    }

    /** Sends a line whose answer is expected to take {@code duration}. */
    public String ask(String line, Duration duration) throws IOException, InterruptedException {
        try {
            process.outputWriter(UTF_8).append(line).append('\n').flush();
        } catch (IOException closed) {
            throw endedEarly();
        }
        return replyAfter(duration);
    }

    /** Throws unless {@code thread}, the description of one of its threads, shows the scheduler that is expected. */
    public void checkScheduler(String thread, boolean gmp) throws IOException {
        if (!thread.contains(gmp ? "@gmp-m-" : "@ForkJoinPool")) {
            throw failure("%s is not on %s".formatted(thread.strip(), gmp ? "gmp" : "the stock scheduler"));
        }
    }

    /** Lets it end in order, so that a recording is written; kills it if it will not. */
    @Override
    public void close() throws IOException {
        try {
            process.getOutputStream().close();
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw failure("did not end");
            }
            reader.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            kill();
        }
    }

    public void kill() {
        process.toHandle().destroyForcibly(); // Process's own method would also close the pipe under the reader
        process.onExit().join();
    }

    public IOException failure(String what) {
        return new IOException("%s: %s%n%s".formatted(what, String.join(" ", command), output()));
    }

    private IOException endedEarly() {
        return failure("ended early with exit code " + process.onExit().join().exitValue());
    }

    private String replyAfter(Duration duration) throws IOException, InterruptedException {
        Optional<String> reply = replies.poll(PATIENCE.plus(duration).toSeconds(), TimeUnit.SECONDS);
        if (reply == null) {
            kill();
            throw failure("gave no answer");
        }
        return reply.orElseThrow(this::endedEarly);
    }

    private void read() {
        try (var lines = process.inputReader(UTF_8)) {
            for (String line; (line = lines.readLine()) != null; ) {
                if (line.startsWith(REPLY)) {
                    replies.add(Optional.of(line.substring(REPLY.length())));
                } else {
                    output.add(line);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            replies.add(Optional.empty());
        }
    }
}
