package dev.gmp.bench.report;

import static dev.gmp.bench.report.Result.GMP;
import static dev.gmp.bench.report.Result.JFR;
import static dev.gmp.bench.report.Result.JFR_WITHOUT_GMP_EVENTS;
import static dev.gmp.bench.report.Result.STOCK;
import static dev.gmp.bench.report.Result.TRACE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Results of one table and one JDK, as the cells of rows with the sides side by side. */
public final class Grid {
    /** The rows of the headline figure. */
    public static final List<String> TWELVE = List.of(
            "spawn:20",
            "submit:1000",
            "skynet:100000",
            "yield:100",
            "pairs:1",
            "pairs:100",
            "timeouts:100",
            "ring:503",
            "monitor:20",
            "sleepers:50000",
            "echo:1",
            "echo:100");

    private static final MathContext DIGITS = new MathContext(3);

    private final Table table;
    private final List<Result> results;
    private final List<String> sides;
    private final List<Comparison> comparisons;

    private record Comparison(String side, String baseline) {}

    public Grid(List<Result> results) {
        this.results = results;
        table = results.getFirst().table();
        sides = results.stream().map(Result::side).distinct().toList();
        comparisons = Stream.concat(
                        sides.stream().filter(side -> side.startsWith(GMP)).map(side -> new Comparison(side, STOCK)),
                        Stream.of(new Comparison(JFR, JFR_WITHOUT_GMP_EVENTS), new Comparison(TRACE, GMP)))
                .filter(pair -> sides.contains(pair.side) && sides.contains(pair.baseline))
                .toList();
    }

    List<String> header() {
        var cells = new ArrayList<>(List.of("benchmark", "measure"));
        cells.addAll(sides);
        for (Comparison pair : comparisons) {
            cells.add(pair.side + " vs " + pair.baseline);
            if (table.isCompact()) {
                cells.add("in CPU");
            }
        }
        return cells;
    }

    List<List<String>> rows() {
        return benchmarks().stream()
                .flatMap(benchmark -> Stream.of(Metric.values())
                        .filter(metric -> !table.isCompact() || metric == Metric.TIME)
                        .filter(metric -> sides.stream()
                                .anyMatch(side -> find(benchmark, metric, side).isPresent()))
                        .map(metric -> row(benchmark, metric)))
                .toList();
    }

    List<String> benchmarks() {
        return results.stream().map(Result::benchmark).distinct().toList();
    }

    /** A sentence for each gmp side that was measured on all twelve. */
    List<String> geometricMeans() {
        var sentences = new ArrayList<String>();
        for (Comparison pair : comparisons) {
            double[] ratios = TWELVE.stream()
                    .flatMapToDouble(benchmark -> advantage(benchmark, Metric.TIME, pair).stream())
                    .toArray();
            if (ratios.length == TWELVE.size()) {
                double mean = Math.exp(DoubleStream.of(ratios).map(Math::log).sum() / ratios.length);
                sentences.add(
                        "Geometric mean of the twelve, %s vs %s: %s".formatted(pair.side, pair.baseline, ratio(mean)));
            }
        }
        return sentences;
    }

    OptionalDouble advantageOverStock(String benchmark, Metric metric) {
        return advantage(benchmark, metric, new Comparison(GMP, STOCK));
    }

    static String ratio(double value) {
        if (Double.isNaN(value)) {
            return "";
        }
        return Double.isInfinite(value) ? "∞" : String.format(Locale.ROOT, value < 100 ? "%.2f" : "%,.0f", value);
    }

    private List<String> row(String benchmark, Metric metric) {
        var cells = new ArrayList<>(List.of(benchmark, metric.label));
        sides.forEach(
                side -> cells.add(find(benchmark, metric, side).map(Grid::cell).orElse("")));
        for (Comparison pair : comparisons) {
            cells.add(ratio(advantage(benchmark, metric, pair).orElse(Double.NaN)));
            if (table.isCompact()) {
                cells.add(ratio(advantage(benchmark, Metric.CPU, pair).orElse(Double.NaN)));
            }
        }
        return cells;
    }

    private OptionalDouble advantage(String benchmark, Metric metric, Comparison pair) {
        Optional<Result> result = find(benchmark, metric, pair.side);
        Optional<Result> baseline = find(benchmark, metric, pair.baseline);
        return result.isPresent() && baseline.isPresent()
                ? OptionalDouble.of(
                        metric.advantage(result.get().median(), baseline.get().median()))
                : OptionalDouble.empty();
    }

    private Optional<Result> find(String benchmark, Metric metric, String side) {
        return results.stream()
                .filter(result -> result.benchmark().equals(benchmark)
                        && result.metric() == metric
                        && result.side().equals(side))
                .findFirst();
    }

    private static String cell(Result result) {
        double median = result.median();
        if (!Double.isFinite(median)) {
            return "never ran";
        }
        BigDecimal rounded = new BigDecimal(median, DIGITS);
        String number = median >= 100 ? String.format(Locale.ROOT, "%,.0f", median) : rounded.toPlainString();
        if (result.values().size() == 1 || median == 0) {
            return number;
        }
        double spread = result.spread();
        return number + (Double.isFinite(spread) ? " ±" + Math.round(spread * 100) + "%" : " ±∞");
    }
}
