package dev.gmp.bench.report;

import java.util.List;

/**
 * One measure of one benchmark on one side.
 *
 * @param values one for each round; infinite where nothing was done in the whole phase
 * @param setup how and where it was measured, in words
 */
public record Result(
        int jdk, Table table, String benchmark, Metric metric, String side, List<Double> values, String setup) {
    public static final String STOCK = "stock";
    public static final String GMP = "gmp";
    public static final String GO = "go";
    public static final String JFR = "jfr";
    public static final String JFR_WITHOUT_GMP_EVENTS = "jfr-jdk-only";
    public static final String TRACE = "trace";

    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** Half the range, as a fraction of the median. */
    double spread() {
        var range = values.stream().mapToDouble(Double::doubleValue).summaryStatistics();
        return (range.getMax() - range.getMin()) / 2 / median();
    }

    Result forJdk(int other) {
        return new Result(other, table, benchmark, metric, side, values, setup);
    }
}
