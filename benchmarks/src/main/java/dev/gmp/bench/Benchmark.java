package dev.gmp.bench;

import dev.gmp.bench.report.Metric;
import dev.gmp.bench.report.Table;
import java.util.List;
import java.util.Map;

/** One thing to measure, on each of some sides. */
record Benchmark(String name, Table table, List<Side> sides, Turn turn) {
    /** One side's measurement in one round. */
    interface Turn {
        Map<Metric, Double> take(Lab lab, Side side) throws Exception;
    }
}
