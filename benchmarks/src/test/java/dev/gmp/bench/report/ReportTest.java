package dev.gmp.bench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path directory;

    @Test
    void aRatioAboveOneIsAWinWhicheverWayTheMeasureRuns() {
        var grid = new Grid(List.of(
                result(25, Table.SERVICES, "s", Metric.THROUGHPUT, "stock", 900.0, 1000.0, 1300.0),
                result(25, Table.SERVICES, "s", Metric.THROUGHPUT, "gmp", 2000.0),
                result(25, Table.SERVICES, "s", Metric.P99, "stock", 1.0, 2.0),
                result(25, Table.SERVICES, "s", Metric.P99, "gmp", 3.0)));

        assertThat(grid.rows())
                .containsExactly(
                        List.of("s", "requests a second", "1,000 ±20%", "2,000", "2.00"),
                        List.of("s", "p99, ms", "1.5 ±33%", "3", "0.50"));
    }

    @Test
    void aSideThatNeverRanSaysSo() {
        var grid = new Grid(List.of(
                result(25, Table.HOGS, "h", Metric.LATENESS, "stock", Double.POSITIVE_INFINITY),
                result(25, Table.HOGS, "h", Metric.LATENESS, "gmp", 0.25)));

        assertThat(grid.rows()).containsExactly(List.of("h", "p99 lateness, ms", "never ran", "0.25", "∞"));
    }

    @Test
    void theGeometricMeanNeedsAllTwelveAndCountsNoOther() {
        var results = new ArrayList<>(pair("spawn:1", 1000));
        for (int i = 0; i < Grid.TWELVE.size(); i++) {
            assertThat(new Grid(results).geometricMeans()).isEmpty();
            results.addAll(pair(Grid.TWELVE.get(i), i % 2 == 0 ? 8 : 0.5));
        }

        assertThat(new Grid(results).geometricMeans())
                .singleElement()
                .asString()
                .endsWith(": 2.00");
    }

    @Test
    void theLatestRunWinsAndGoStandsForEveryJdk() throws Exception {
        var file = new ResultFile(directory.resolve("new/results.csv"));
        Result go = result(25, Table.CORE, "b", Metric.TIME, "go", 5.0, Double.POSITIVE_INFINITY);
        Result latest = result(25, Table.CORE, "b", Metric.TIME, "gmp", 2.0);
        Result older = result(21, Table.CORE, "b", Metric.TIME, "gmp", 3.0);
        file.append(List.of(result(25, Table.CORE, "b", Metric.TIME, "gmp", 1.0), go));
        file.append(List.of(latest, older));

        assertThat(file.read()).containsExactly(latest, go, older, go.forJdk(21));
    }

    @Test
    void aForeignFileIsRefusedByName() throws Exception {
        Path file = Files.writeString(directory.resolve("other.csv"), "a,b\n1,2\n");

        assertThatIOException().isThrownBy(new ResultFile(file)::read).withMessageContaining("other.csv: row 1");
    }

    @Test
    void fillingThePageReplacesOldFiguresAndKeepsTheText() throws Exception {
        String page = Files.readString(Path.of(System.getProperty("gmp.root"), "docs/performance.md"));

        String filled = Page.fill(page, pair("ring:503", 0.5));

        assertThat(filled).contains("| ring:503 | ns per operation | 50 | 100 | 0.50 |", "## Method");
        assertThat(Page.fill(filled, List.of()))
                .isEqualTo(Page.fill(page, List.of()))
                .doesNotContain("| ring:503 |");
        assertThat(Table.values()).allMatch(table -> page.contains("<!-- table " + table + " -->"));
    }

    @Test
    void theChartShowsLosses() throws Exception {
        assertThat(Chart.draw(pair("a<b", 0.5))).contains(">a&lt;b<", ">0.50<");
    }

    private static List<Result> pair(String benchmark, double ratio) {
        return List.of(
                result(25, Table.CORE, benchmark, Metric.TIME, "stock", 100 * ratio),
                result(25, Table.CORE, benchmark, Metric.TIME, "gmp", 100.0));
    }

    private static Result result(int jdk, Table table, String name, Metric metric, String side, Double... values) {
        return new Result(jdk, table, name, metric, side, List.of(values), "a machine, \"quoted\"");
    }
}
