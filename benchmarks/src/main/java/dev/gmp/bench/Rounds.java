package dev.gmp.bench;

import dev.gmp.bench.report.Metric;
import dev.gmp.bench.report.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lets the sides of a benchmark take turns, so that a slow spell of the machine falls on all of them. */
final class Rounds {
    private final Lab lab;
    private final Settings settings;
    private final String setup;

    Rounds(Lab lab) throws IOException {
        this.lab = lab;
        settings = lab.settings;
        setup = settings.describe();
    }

    List<Result> measure(Benchmark benchmark) throws Exception {
        List<Side> sides = sidesOf(benchmark);
        var values = new LinkedHashMap<Side, Map<Metric, List<Double>>>();
        sides.forEach(side -> values.put(side, new EnumMap<>(Metric.class)));
        var order = new ArrayList<>(values.entrySet());
        for (int round = 0; round < settings.rounds; round++) {
            for (var side : round % 2 == 0 ? order : order.reversed()) {
                benchmark
                        .turn()
                        .take(lab, side.getKey())
                        .forEach((metric, value) -> side.getValue()
                                .computeIfAbsent(metric, unused -> new ArrayList<>())
                                .add(value));
                if (!settings.reuse) {
                    lab.discardWorkers();
                }
                lab.endTurn();
            }
        }
        lab.discardWorkers();

        var results = new ArrayList<Result>();
        int jdk = Runtime.version().feature();
        values.forEach((side, metrics) -> metrics.forEach((metric, figures) -> results.add(
                new Result(jdk, benchmark.table(), benchmark.name(), metric, side.name(), figures, setup))));
        return results;
    }

    private List<Side> sidesOf(Benchmark benchmark) {
        return benchmark.sides().stream()
                .filter(side -> settings.sides.contains(side.kind()))
                .flatMap(side -> side.name().equals(Result.GMP) ? withVariants(side) : Stream.of(side))
                .toList();
    }

    private Stream<Side> withVariants(Side gmp) {
        Stream<Side> variants = settings.variants.stream()
                .map(options -> gmp.named(Result.GMP + "=" + options).withAgentOptions(options));
        return Stream.concat(Stream.of(gmp), variants);
    }
}
