package dev.gmp.bench;

import dev.gmp.bench.report.Metric;
import dev.gmp.bench.report.Table;
import dev.gmp.services.driver.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** The JMH benchmarks of benchmarks/structures, with one fork for each round. */
final class Structures {
    private static final Path TARGET = Checkout.ROOT.resolve("benchmarks/structures/target");
    private static final CSVFormat JMH_CSV =
            CSVFormat.DEFAULT.builder().setHeader().setSkipHeaderRecord(true).get();

    private Structures() {}

    static List<Benchmark> benchmarks() {
        return Stream.of("runnext", "ring", "steal", "global", "batch", "contended", "lane", "heap")
                .map(method -> new Benchmark(
                        "structures/" + method, Table.STRUCTURES, List.of(Side.GMP), (lab, side) -> run(lab, method)))
                .toList();
    }

    private static Map<Metric, Double> run(Lab lab, String method) throws IOException, InterruptedException {
        Path scores = TARGET.resolve("scores.csv");
        Path log = TARGET.resolve("jmh.log");
        Process jmh = Checkout.java(
                        List.of("-Duser.language=en", "-cp", TARGET + "/structures.jar:" + TARGET + "/lib/*"),
                        "org.openjdk.jmh.Main",
                        "\\." + method + "$",
                        "-f=1",
                        "-wi=1",
                        "-w=" + lab.settings.warmup.toMillis() + "ms",
                        "-i=1",
                        "-r=" + lab.settings.phase.toMillis() + "ms",
                        "-bm=avgt",
                        "-tu=ns",
                        "-foe=true",
                        "-rff=" + scores)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (jmh.waitFor() != 0) {
            throw new IOException("JMH failed:\n" + Files.readString(log));
        }
        try (var rows = JMH_CSV.parse(Files.newBufferedReader(scores))) {
            return Map.of(
                    Metric.TIME, Double.valueOf(rows.getRecords().getFirst().get("Score")));
        }
    }
}
