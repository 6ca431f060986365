package dev.gmp.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A forked process. One time limit covers all waits on it; on expiry the test fails with a thread dump. */
public final class Running implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(10);
    private static final int DUMP_SECONDS = 10;
    private static final int DUMP_LINES = 600;

    private final List<String> command;
    private final Jdk jdk;
    private final Duration limit;
    private final long deadline;
    private final Path out;
    private final Path err;
    private final Process process;
    private int linesSeen;

    /** Starts any command; {@code jdk} supplies the {@code jcmd} that takes the thread dump. */
    Running(ProcessBuilder builder, Jdk jdk, Duration limit) throws IOException {
        this.command = List.copyOf(builder.command());
        this.jdk = jdk;
        this.limit = limit;
        this.deadline = System.nanoTime() + limit.toNanos();
        this.out = Files.createTempFile("gmp-it", ".out");
        this.err = Files.createTempFile("gmp-it", ".err");
        this.process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** Runs a short command to its end. */
    public static Outcome run(String... command) throws IOException, InterruptedException {
        try (Running running = new Running(new ProcessBuilder(command), Jdk.current(), Duration.ofMinutes(2))) {
            return running.finish();
        }
    }

    public long pid() {
        return process.pid();
    }

    /** The standard output so far. */
    public String out() {
        return read(out);
    }

    /** The standard error so far. */
    public String err() {
        return read(err);
    }

    /** Waits for the next line of standard output that starts with {@code prefix}. */
    public String awaitLine(String prefix) throws InterruptedException {
        return awaitLine(line -> line.startsWith(prefix));
    }

    /** Waits for the next matching line of standard output; lines before it are passed over for good. */
    public String awaitLine(Predicate<String> wanted) throws InterruptedException {
        return await(() -> {
            String text = out();
            List<String> lines =
                    text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
            while (linesSeen < lines.size()) {
                String line = lines.get(linesSeen++);
                if (wanted.test(line)) {
                    return Optional.of(line);
                }
            }
            return Optional.empty();
        });
    }

    /** Waits until the standard error holds a text, and returns all of it. */
    public String awaitError(String text) throws InterruptedException {
        return await(() -> Optional.of(err()).filter(all -> all.contains(text)));
    }

    public void writeLine(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Sends SIGTERM and waits for the end. */
    public Outcome terminate() throws InterruptedException {
        // Process.destroy would also close the standard input, which ends some programs by itself.
        process.toHandle().destroy();
        return awaitEnd();
    }

    /** Sends SIGKILL and waits for the end. */
    public Outcome kill() throws InterruptedException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        return outcome(process.destroyForcibly().waitFor());
    }

    /** Closes the standard input and waits for the end. */
    public Outcome finish() throws InterruptedException {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return awaitEnd();
    }

    private Outcome awaitEnd() throws InterruptedException {
        if (!process.waitFor(deadline - System.nanoTime(), NANOSECONDS)) {
            throw timedOut();
        }
        return outcome(process.exitValue());
    }

    /** Kills the process and its children if they still run. */
    @Override
    public void close() throws IOException {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        Files.deleteIfExists(out);
        Files.deleteIfExists(err);
    }

    private String await(Supplier<Optional<String>> look) throws InterruptedException {
        while (true) {
            boolean alive = process.isAlive();
            Optional<String> found = look.get();
            if (found.isPresent()) {
                return found.get();
            }
            if (!alive) {
                throw new AssertionError("ended before the awaited output: " + finish());
            }
            if (System.nanoTime() - deadline > 0) {
                throw timedOut();
            }
            Thread.sleep(POLL);
        }
    }

    private Outcome outcome(int exitCode) {
        return new Outcome(command, exitCode, out(), err());
    }

    private AssertionError timedOut() throws InterruptedException {
        String threads = threadDump();
        return new AssertionError(
                "still running after " + limit.toSeconds() + " s: " + kill() + "\n--- threads\n" + threads);
    }

    /** {@code Thread.print} needs no Java code to run in the target; only the second dump has the virtual threads. */
    private String threadDump() throws InterruptedException {
        Path virtual = Path.of(out + ".threads");
        try {
            String dump = jcmd("Thread.print") + jcmd("Thread.dump_to_file", virtual.toString());
            return Files.exists(virtual) ? dump + head(read(virtual)) : dump;
        } catch (IOException e) {
            return "no thread dump: " + e;
        } finally {
            virtual.toFile().delete();
        }
    }

    private String jcmd(String... arguments) throws IOException, InterruptedException {
        Path answer = Files.createTempFile("gmp-it", ".jcmd");
        Process jcmd = new ProcessBuilder(jdk.tool("jcmd").toString(), "" + pid(), String.join(" ", arguments))
                .redirectErrorStream(true)
                .redirectOutput(answer.toFile())
                .start();
        try {
            return jcmd.waitFor(DUMP_SECONDS, SECONDS) ? head(read(answer)) : arguments[0] + " got no answer\n";
        } finally {
            jcmd.destroyForcibly();
            Files.delete(answer);
        }
    }

    private static String head(String text) {
        return String.join("\n", text.lines().limit(DUMP_LINES).toList()) + "\n";
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
