package dev.gmp.services.demo;

import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Child;
import dev.gmp.services.driver.CpuHogs;
import dev.gmp.services.driver.Framework;
import dev.gmp.services.driver.Service;
import dev.gmp.services.driver.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Runs the Helidon service beside CPU hogs, on the stock scheduler and then on gmp. */
public final class Demo {
    private static final int HOGS = 2 * Runtime.getRuntime().availableProcessors();
    private static final int CONNECTIONS = 8;
    private static final Duration WARM_UP = Duration.ofMillis(2500);
    private static final Duration SETTLE = Duration.ofMillis(300);
    private static final Duration ALONE = Duration.ofMillis(700);
    private static final Duration BESIDE_HOGS = Duration.ofSeconds(2);

    /** Relative to the checkout: the agent's options cannot hold a comma, which the checkout's path might. */
    private static final String RECORDING = "target/demo.jfr";

    private record Outcome(Traffic.Phase alone, Traffic.Phase besideHogs, Traffic.Phase sleeps, double hogsPerSecond) {}

    private Demo() {}

    public static void main(String[] args) throws InterruptedException {
        try {
            run();
        } catch (IOException failure) {
            System.err.println("demo: " + failure.getMessage());
            System.exit(1);
        }
    }

    private static void run() throws IOException, InterruptedException {
        Path recording = Checkout.ROOT.resolve(RECORDING);
        Files.createDirectories(recording.getParent());
        Files.deleteIfExists(recording);
        System.out.printf(
                "A Helidon service on JDK %d, first alone and then beside %d requests that only compute.%n",
                Runtime.version().feature(), HOGS);
        System.out.println("Running it on the stock scheduler...");
        Outcome stock = measure(List.of());
        System.out.println("Running it with -javaagent:gmp-agent.jar, recording every transition...");
        Outcome gmp = measure(List.of("-javaagent:" + Checkout.AGENT + "=trace=" + RECORDING));
        print(stock, gmp);

        if (!Files.exists(recording)) {
            throw new IOException("the agent left no recording in " + recording);
        }
        Path here = Path.of("").toAbsolutePath();
        System.out.printf(
                "%nOpen %s in JDK Mission Control, or ask what held the scheduler back:%n  %s -jar %s report %1$s%n",
                quoted(here.relativize(recording)), quoted(Checkout.JAVA), quoted(here.relativize(Checkout.AGENT)));
    }

    /** As one word for a shell. */
    private static String quoted(Path path) {
        String text = path.toString();
        return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    private static Outcome measure(List<String> agent) throws IOException, InterruptedException {
        try (var service =
                new Service(new Child(Framework.HELIDON.command(agent).directory(Checkout.ROOT.toFile())))) {
            service.checkScheduler(!agent.isEmpty());
            try (var plain = Traffic.closedLoop(service, "/plain", CONNECTIONS);
                    var sleeps = Traffic.closedLoop(service, "/sleep", 1)) {
                Thread.sleep(WARM_UP);
                Traffic.Phase alone = plain.measure(ALONE);
                try (var hogs = new CpuHogs(service, HOGS)) {
                    Thread.sleep(SETTLE);
                    hogs.mark();
                    sleeps.mark();
                    return new Outcome(alone, plain.measure(BESIDE_HOGS), sleeps.sinceMark(), hogs.perSecond());
                }
            }
        }
    }

    private static void print(Outcome stock, Outcome gmp) {
        record Row(String label, int decimals, ToDoubleFunction<Outcome> figure) {}
        var rows = List.of(
                new Row("Alone: requests a second", 0, side -> side.alone.perSecond()),
                new Row("Beside the hogs: requests a second", 0, side -> side.besideHogs.perSecond()),
                new Row("  slowest request, ms", 0, side -> side.besideHogs.millisAt(100)),
                new Row("  a request that sleeps 10 ms takes, ms", 0, side -> side.sleeps.millisAt(50)),
                new Row("  the hogs' own requests a second", 1, Outcome::hogsPerSecond));
        System.out.printf("%n%-42s %9s %9s%n", "", "stock", "gmp");
        for (Row row : rows) {
            String number = " %,9." + row.decimals + "f";
            System.out.printf(
                    "%-42s" + number + number + "%n",
                    row.label,
                    row.figure.applyAsDouble(stock),
                    row.figure.applyAsDouble(gmp));
        }
    }
}
