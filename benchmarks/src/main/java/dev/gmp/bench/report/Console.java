package dev.gmp.bench.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Prints each benchmark's rows as soon as it is measured. */
public final class Console {
    private static final int NAME_WIDTH = 26;
    private static final int FIGURE_WIDTH = 15;

    private final PrintWriter out;
    private final List<Result> core = new ArrayList<>();
    private List<String> header = List.of();

    public Console(PrintWriter out) {
        this.out = out;
    }

    public void print(List<Result> results) {
        var grid = new Grid(results);
        if (!grid.header().equals(header)) {
            header = grid.header();
            out.println();
            printRow(header);
        }
        grid.rows().forEach(this::printRow);
        results.stream().filter(result -> result.table() == Table.CORE).forEach(core::add);
    }

    public void printSummary() {
        out.println();
        if (!core.isEmpty()) {
            new Grid(core).geometricMeans().forEach(out::println);
        }
        out.println("Medians ± half the range. \"A vs B\" is how many times better A is: below 1 is a loss.");
    }

    private void printRow(List<String> cells) {
        var line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            int width =
                    i < 2 ? -NAME_WIDTH : Math.max(FIGURE_WIDTH, header.get(i).length());
            line.append(String.format("%" + width + "s ", cells.get(i)));
        }
        out.println(line.toString().stripTrailing());
    }
}
