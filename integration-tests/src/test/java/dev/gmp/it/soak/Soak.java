package dev.gmp.it.soak;

import dev.gmp.Gmp;
import dev.gmp.it.scenario.Background;
import dev.gmp.it.scenario.EchoServer;
import dev.gmp.it.scenario.Job;
import dev.gmp.it.scenario.Threads;
import dev.gmp.it.scenario.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Runs {@link MixedLoad} for some minutes. Exits with 1 on a hang, a wrong result, or growth in what the JVM holds. */
final class Soak {
    private static final int SAMPLES = 30;
    private static final Duration HANG = Duration.ofSeconds(60);

    private Soak() {}

    public static void main(String[] arguments) throws Exception {
        if (!Gmp.isActive()) {
            throw new IllegalStateException("the agent is not active");
        }
        Duration length = Duration.ofMillis(Math.round(Double.parseDouble(arguments[0]) * 60_000));
        System.out.printf("Soak of %d s on JDK %s%n", length.toSeconds(), Runtime.version());
        Map<String, Background> load = MixedLoad.start(new EchoServer());
        Background watchdog = Background.platform(() -> {
            for (var kind : load.entrySet()) {
                failIfHung(kind.getKey(), kind.getValue()::awaitProgress);
            }
        });
        List<Sample> samples = sample(length);
        watchdog.stop();
        for (var kind : load.entrySet()) {
            failIfHung(kind.getKey(), kind.getValue()::stop);
            System.out.printf("%,14d %s%n", kind.getValue().steps(), kind.getKey());
        }
        // The allowances cover what the load itself has in flight at a sample.
        List<Boolean> flat = List.of(
                isFlat("heap KB", samples, Sample::heapKb, 1024),
                isFlat("descriptors", samples, Sample::descriptors, 8),
                isFlat("OS threads", samples, Sample::osThreads, 24));
        System.out.println(flat.contains(false) ? "FAIL" : "PASS");
        System.exit(flat.contains(false) ? 1 : 0);
    }

    private static List<Sample> sample(Duration length) throws InterruptedException {
        List<Sample> samples = new ArrayList<>();
        long began = System.nanoTime();
        System.out.println("     s   heap KB  descriptors  OS threads");
        while (samples.size() < SAMPLES) {
            Thread.sleep(
                    length.multipliedBy(samples.size() + 1L).dividedBy(SAMPLES).minusNanos(System.nanoTime() - began));
            Sample sample = Sample.take();
            samples.add(sample);
            System.out.printf(
                    "%6d %9d %12d %11d%n",
                    Duration.ofNanos(System.nanoTime() - began).toSeconds(),
                    sample.heapKb(),
                    sample.descriptors(),
                    sample.osThreads());
        }
        return samples;
    }

    private static void failIfHung(String kind, Job wait) throws Exception {
        boolean ended = Worker.platform(wait).thread().join(HANG);
        List<Throwable> failures = Worker.takeUnobservedFailures();
        if (!ended || !failures.isEmpty()) {
            failures.forEach(failure -> failure.printStackTrace(System.out));
            Threads.printDump();
            System.out.println("FAIL: " + (failures.isEmpty() ? "a hang in " + kind : failures.getFirst()));
            System.exit(1);
        }
    }

    /** Compares the medians of the second and the last fifth of the run; the first is warm-up. */
    private static boolean isFlat(String name, List<Sample> samples, ToLongFunction<Sample> figure, long allowance) {
        int fifth = SAMPLES / 5;
        long early = median(samples.subList(fifth, 2 * fifth), figure);
        long late = median(samples.subList(SAMPLES - fifth, SAMPLES), figure);
        long peak = samples.stream().mapToLong(figure).max().orElseThrow();
        boolean flat = late <= early + allowance;
        System.out.printf("%-12s early %d, late %d, peak %d: %s%n", name, early, late, peak, flat ? "flat" : "GROWING");
        return flat;
    }

    private static long median(List<Sample> samples, ToLongFunction<Sample> figure) {
        return samples.stream().mapToLong(figure).sorted().toArray()[samples.size() / 2];
    }
}
