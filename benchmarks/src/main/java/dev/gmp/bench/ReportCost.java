package dev.gmp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gmp.services.driver.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Traces a busy program under the agent, and times the {@code report} command on the result. */
@Command(name = "report", description = "Times the report command, with -Xmx256m, on traces of a given size.")
final class ReportCost implements Callable<Integer> {
    private static final Pattern EVENTS = Pattern.compile("\"events\" : (\\d+)");
    private static final Pattern HEAP_AFTER_GC = Pattern.compile("->(\\d+)M");

    @Parameters(paramLabel = "MILLIONS", description = "Events in each trace (default: 10 100).")
    List<Integer> sizes = List.of(10, 100);

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("gmp-bench");
        try {
            for (int millions : sizes) {
                measure(millions * 1_000_000L, scratch);
            }
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
        return 0;
    }

    private static void measure(long events, Path scratch) throws IOException, InterruptedException {
        Path trace = scratch.resolve("trace.jfr");
        Path gcLog = scratch.resolve(events + ".log");
        String agent = "-javaagent:" + Checkout.AGENT + "=traceSize=1024g,trace=" + trace;
        run(agent, "-cp", System.getProperty("java.class.path"), Traced.class.getName(), Long.toString(events));

        long start = System.nanoTime();
        String report = run(
                "-Xmx256m",
                "-Xlog:gc:file=" + gcLog,
                "-jar",
                Checkout.AGENT.toString(),
                "report",
                "--json",
                trace.toString());
        double seconds = (System.nanoTime() - start) / 1e9;

        System.out.printf(
                Locale.ROOT,
                "%,d events, %,d MB: %.1f s, at most %d MB of heap after a collection%n",
                largest(EVENTS, report),
                Files.size(trace) >> 20,
                seconds,
                largest(HEAP_AFTER_GC, Files.readString(gcLog)));
    }

    private static long largest(Pattern number, String text) {
        return number.matcher(text).results().mapToLong(ReportCost::value).max().orElse(0);
    }

    private static long value(MatchResult match) {
        return Long.parseLong(match.group(1));
    }

    private static String run(String... arguments) throws IOException, InterruptedException {
        Process process =
                Checkout.java(List.of(arguments)).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(String.join(" ", arguments) + " failed: " + output);
        }
        return output;
    }

    /** Connections that each start a thread for a few requests, and wait for every answer. */
    static final class Traced {
        private static final int CONNECTIONS = 32;
        private static final int REQUESTS = 20;

        /** Each side of a request runs, blocks and is woken. */
        private static final int EVENTS_PER_REQUEST = 6;

        private Traced() {}

        public static void main(String[] args) {
            long rounds = Math.ceilDiv(Long.parseLong(args[0]), CONNECTIONS * REQUESTS * EVENTS_PER_REQUEST);
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                for (int connection = 0; connection < CONNECTIONS; connection++) {
                    var unused = threads.submit(() -> converse(rounds));
                }
            }
        }

        private static long converse(long rounds) throws InterruptedException {
            BlockingQueue<Integer> requests = new ArrayBlockingQueue<>(1);
            BlockingQueue<Integer> answers = new ArrayBlockingQueue<>(1);
            for (long round = 0; round < rounds; round++) {
                Thread.startVirtualThread(() -> serve(requests, answers));
                for (int request = 0; request < REQUESTS; request++) {
                    requests.put(request);
                    answers.take();
                }
            }
            return rounds;
        }

        private static void serve(BlockingQueue<Integer> requests, BlockingQueue<Integer> answers) {
            try {
                for (int request = 0; request < REQUESTS; request++) {
                    answers.put(requests.take());
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
