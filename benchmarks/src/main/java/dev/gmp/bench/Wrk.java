package dev.gmp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The outcome of a closed loop of wrk, which leaves more of the CPU to the service than a client in Java would. */
record Wrk(long requests, double perSecond, double p99Millis) {
    private static final Pattern SUMMARY = Pattern.compile("summary (\\d+) (\\d+) (\\d+) (\\d+)");

    static Wrk run(Service service, String path, int connections, Duration duration)
            throws IOException, InterruptedException {
        if (Checkout.searchPath().noneMatch(directory -> Files.isExecutable(directory.resolve("wrk")))) {
            throw new IOException("wrk is not installed (Debian's package is wrk)");
        }
        // wrk counts in whole seconds, so a signal ends it. It leaves replies that take longer than its timeout out of
        // its percentiles.
        Process wrk = new ProcessBuilder(
                        "wrk",
                        "--threads=1",
                        "--connections=" + connections,
                        "--duration=" + (duration.toSeconds() + 2),
                        "--timeout=10s",
                        "--script=" + Checkout.ROOT.resolve("benchmarks/src/main/lua/summary.lua"),
                        "http://127.0.0.1:" + service.port() + path)
                .redirectErrorStream(true)
                .start();
        Thread.sleep(duration);
        new Subject(wrk.pid()).interrupt();
        String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
        Matcher summary = SUMMARY.matcher(output);
        if (!summary.find() || !summary.group(4).equals("0")) {
            throw service.child().failure("wrk met errors on " + path + ":\n" + output);
        }
        long requests = Long.parseLong(summary.group(1));
        double p99Millis = requests == 0 ? Double.POSITIVE_INFINITY : Long.parseLong(summary.group(3)) / 1e3;
        return new Wrk(requests, requests * 1e6 / Long.parseLong(summary.group(2)), p99Millis);
    }
}
