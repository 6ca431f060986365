package dev.gmp.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.gmp.bench.report.Chart;
import dev.gmp.bench.report.Console;
import dev.gmp.bench.report.Page;
import dev.gmp.bench.report.Result;
import dev.gmp.bench.report.ResultFile;
import dev.gmp.bench.workload.Workload;
import dev.gmp.services.driver.Checkout;
import dev.gmp.services.driver.Postgres;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import javax.xml.stream.XMLStreamException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The command line of ./bench. */
@Command(
        name = "./bench",
        description = "Measures the stock scheduler, gmp and Go side by side.",
        sortOptions = false,
        subcommands = ReportCost.class)
public final class Bench implements Callable<Integer> {
    private static final Duration SHORTEST_PHASE = Duration.ofMillis(100);

    private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    private final Catalogue catalogue = new Catalogue();

    @Parameters(
            paramLabel = "SUITE|NAME:SIZE",
            description = "core, shapes, hogs, services, costs, structures, all, twelve (the default), a table of"
                    + " docs/performance.md, a benchmark, the first part of a name, or a workload at any size.")
    List<String> selection = List.of("twelve");

    @Mixin
    Settings settings = new Settings();

    @Option(
            names = "--results",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The CSV file that results are added to (default: benchmarks/target/results.csv).")
    Path results = Checkout.ROOT.resolve("benchmarks/target/results.csv");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .registerConverter(Duration.class, Settings::parseDuration)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    boolean wrongCall = failure instanceof IllegalArgumentException;
                    System.err.println("bench: " + (wrongCall ? failure.getMessage() : failure));
                    return wrongCall ? 2 : 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (settings.rounds < 1 || settings.phase.compareTo(SHORTEST_PHASE) < 0) {
            throw new IllegalArgumentException("--rounds must be at least 1, and --phase at least 100ms");
        }
        var benchmarks = new LinkedHashMap<String, Benchmark>();
        selection.forEach(word -> catalogue.select(word).forEach(found -> benchmarks.put(found.name(), found)));
        out.println(settings.describe());
        if (!Files.isExecutable(Lab.GO_PROGRAMS.resolve("workloads")) && settings.sides.remove(Side.Kind.GO)) {
            out.println("Go is left out: put go 1.25 or later on the PATH, or set GO to its path.");
        }
        if (!Postgres.isInstalled()) {
            out.println("spring/db is left out: " + Postgres.MISSING);
        }
        return run(benchmarks.values());
    }

    private int run(Iterable<Benchmark> benchmarks) throws Exception {
        var console = new Console(out);
        int failures = 0;
        try (var lab = new Lab(settings)) {
            var rounds = new Rounds(lab);
            for (Benchmark benchmark : benchmarks) {
                try {
                    List<Result> measured = rounds.measure(benchmark);
                    if (!measured.isEmpty()) {
                        console.print(measured);
                        new ResultFile(results).append(measured);
                    }
                } catch (IOException failure) {
                    failures++;
                    System.err.println(benchmark.name() + " FAILED: " + failure.getMessage());
                    lab.discardAll();
                }
            }
        }
        console.printSummary();
        return failures == 0 ? 0 : 1;
    }

    @Command(description = "Lists the suites and the workloads.")
    void list() {
        catalogue
                .suites()
                .forEach((suite, benchmarks) -> out.printf(
                        "%s%n  %s%n%n",
                        suite, benchmarks.stream().map(Benchmark::name).collect(joining(" "))));
        for (Workload workload : Workload.values()) {
            out.printf("%-16s %s%n", workload + ":N", workload.description());
        }
    }

    @Command(description = "Writes the saved results into docs/performance.md and docs/performance.svg.")
    void render() throws IOException, XMLStreamException {
        if (!Files.exists(results)) {
            throw new IllegalArgumentException("there are no results in " + results + ": run a benchmark first");
        }
        List<Result> saved = new ResultFile(results).read();
        Path page = Checkout.ROOT.resolve("docs/performance.md");
        Files.writeString(page, Page.fill(Files.readString(page), saved));
        Files.writeString(page.resolveSibling("performance.svg"), Chart.draw(saved));
        out.println("Wrote " + page + " and its chart.");
    }
}
