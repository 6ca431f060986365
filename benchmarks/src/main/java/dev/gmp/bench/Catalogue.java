package dev.gmp.bench;

import static dev.gmp.bench.Side.GMP;
import static dev.gmp.bench.Side.GO;
import static dev.gmp.bench.Side.STOCK;
import static dev.gmp.bench.Side.STOCK_16;
import static dev.gmp.bench.report.Metric.CORES;
import static dev.gmp.bench.report.Metric.CPU;
import static dev.gmp.bench.report.Metric.HEAP;
import static dev.gmp.bench.report.Metric.LATENESS;
import static dev.gmp.bench.report.Metric.OS_THREADS;
import static dev.gmp.bench.report.Metric.TIME;
import static dev.gmp.services.driver.Framework.HELIDON;
import static java.util.stream.Collectors.joining;

import dev.gmp.bench.report.Grid;
import dev.gmp.bench.report.Metric;
import dev.gmp.bench.report.Result;
import dev.gmp.bench.report.Table;
import dev.gmp.bench.workload.Worker;
import dev.gmp.bench.workload.Workload;
import dev.gmp.services.driver.Framework;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every benchmark, by suite and by name. */
final class Catalogue {
    private static final Pattern NAME_AND_SIZE = Pattern.compile("([a-z]+):([1-9]\\d{0,7})");
    private static final List<Side> JAVA = List.of(STOCK, GMP);
    private static final List<Side> JAVA_AND_GO = List.of(STOCK, GMP, GO);
    private static final List<Side> EVERY_JAVA = List.of(STOCK, STOCK_16, GMP);
    private static final List<Side> EVERY_SIDE = List.of(STOCK, STOCK_16, GMP, GO);

    private static final String CORE = """
            spawn:1 spawn:20 submit:10 submit:1000 skynet:1000 skynet:100000 yield:100 yield:10000 pairs:1 pairs:100
            timeouts:1 timeouts:100 ring:503 ring:10000 monitor:1 monitor:20 sleepers:1000 sleepers:50000 echo:1 echo:100
            """;
    private static final String SHAPES = """
            pipeline:1 pipeline:10 pipeline:50 buffered:1 buffered:10 buffered:50 lock:4 lock:100 fairlock:16
            synchronized:4 synchronized:100 notifyall:2 notifyall:16 wakework:5 wakework:50 fromplatform:1
            fromplatform:16 toplatform:1 toplatform:64 join:1 join:100 connect:1 connect:32 stream:1 stream:8 rpc:2 rpc:4
            parallel:10 parallel:1000 compute:8 files:1 files:64 pinned:2 pinned:64 heldlock:16 barrier:2 barrier:100
            feed:16
            """;

    private final Map<String, List<Benchmark>> suites = new LinkedHashMap<>();

    Catalogue() {
        suites.put("core", workloads(CORE));
        suites.put("shapes", workloads(SHAPES));
        suites.put("hogs", hogs());
        suites.put("services", services());
        suites.put("costs", costs());
        suites.put("structures", Structures.benchmarks());
    }

    Map<String, List<Benchmark>> suites() {
        return suites;
    }

    /** A suite, a table, a benchmark, the first part of some benchmarks' names, or a workload at any size. */
    List<Benchmark> select(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        List<Benchmark> all = suites.values().stream().flatMap(List::stream).toList();
        if (word.equals("all")) {
            return all;
        }
        if (word.equals("twelve")) {
            return workloads(String.join(" ", Grid.TWELVE));
        }
        if (suites.containsKey(word)) {
            return suites.get(word);
        }
        Pattern name = Pattern.compile(Pattern.quote(word) + "([:/@].*)?");
        List<Benchmark> matches = all.stream()
                .filter(benchmark -> name.matcher(benchmark.name()).matches()
                        || benchmark.table().toString().equals(word))
                .toList();
        return matches.isEmpty() ? List.of(workload(word)) : matches;
    }

    private static List<Benchmark> workloads(String names) {
        return Stream.of(names.strip().split("\\s+")).map(Catalogue::workload).toList();
    }

    private static Benchmark workload(String name) {
        Matcher parts = NAME_AND_SIZE.matcher(name);
        Workload workload = Stream.of(Workload.values())
                .filter(known -> parts.matches() && known.toString().equals(parts.group(1)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "no suite or benchmark is called '" + name + "'; ./bench list shows them"));
        int size = Integer.parseInt(parts.group(2));
        var entry = new Entry(name, workload, size);
        return switch (workload) {
            case SPAWN, SUBMIT, SKYNET, YIELD, PAIRS, TIMEOUTS, RING, MONITOR, SLEEPERS, ECHO ->
                entry.in(Table.CORE, JAVA_AND_GO, TIME, CPU);
            case HOGS -> entry.in(Table.HOGS, EVERY_SIDE, LATENESS, TIME);
            case BACKLOG -> entry.in(Table.HOGS, EVERY_JAVA, TIME, OS_THREADS);
            case SWITCHING -> entry.in(Table.COSTS, JAVA, TIME);
            case LOCKED -> entry.in(Table.CONTROLS, List.of(GMP, GO), TIME);
            case RESIZE -> entry.in(Table.CONTROLS, List.of(GMP), TIME, Metric.RESIZE);
            case CENSUS -> new Benchmark(name, Table.CONTROLS, List.of(GMP), WorkloadTurns.census(size));
            case PARKED -> entry.in(Table.COSTS, JAVA, HEAP);
            case IDLE -> new Benchmark(name, Table.COSTS, JAVA, WorkloadTurns.idle(size));
            default -> entry.in(Table.SHAPES, JAVA, TIME, CPU);
        };
    }

    private record Entry(String name, Workload workload, int size) {
        Benchmark in(Table table, List<Side> sides, Metric... metrics) {
            return new Benchmark(name, table, sides, WorkloadTurns.of(workload, size, metrics));
        }
    }

    private static List<Benchmark> hogs() {
        var benchmarks = new ArrayList<>(workloads("hogs:8 hogs:64 backlog:10000"));
        List<Side> oneProcessor =
                JAVA_AND_GO.stream().map(side -> side.withProcs(1)).toList();
        benchmarks.add(new Entry("oneproc:12", Workload.HOGS, 12).in(Table.HOGS, oneProcessor, CORES));
        for (int hogs : List.of(4, 24)) {
            benchmarks.add(
                    new Benchmark("helidon/hogs:" + hogs, Table.HOGS, EVERY_SIDE, ServiceTurns.besideHogs(hogs)));
        }
        benchmarks.add(new Benchmark("helidon/idle", Table.HOGS, EVERY_JAVA, ServiceTurns::idle));
        return benchmarks;
    }

    private static List<Benchmark> services() {
        var benchmarks = new ArrayList<Benchmark>();
        for (Framework framework : Framework.values()) {
            benchmarks.add(closedLoop(framework, "/plain", 1));
            ServiceTurns.paths(framework)
                    .forEach(path -> benchmarks.add(closedLoop(framework, path, ServiceTurns.CONNECTIONS)));
            for (int rate : List.of(100, 1000, 5000)) {
                benchmarks.add(new Benchmark(
                        framework + "/plain@" + rate, Table.ARRIVALS, JAVA, ServiceTurns.atRate(framework, rate)));
            }
        }
        return benchmarks;
    }

    private static Benchmark closedLoop(Framework framework, String path, int connections) {
        String name = framework + path + ":" + connections;
        return new Benchmark(name, Table.SERVICES, JAVA, ServiceTurns.closedLoop(framework, path, connections));
    }

    private static List<Benchmark> costs() {
        var benchmarks = new ArrayList<Benchmark>();
        benchmarks.add(new Benchmark("startup", Table.COSTS, JAVA, WorkloadTurns::startUp));
        benchmarks.addAll(
                workloads("parked:100000 idle:100 switching:5000 locked:1 locked:16 resize:100 census:1000000"));
        benchmarks.add(recording());
        benchmarks.add(scaling(Workload.SPAWN, 100));
        benchmarks.add(scaling(Workload.SUBMIT, 1000));
        benchmarks.add(scaling(Workload.PAIRS, 100));
        benchmarks.add(scaling(Workload.ECHO, 100));
        return benchmarks;
    }

    private static Benchmark scaling(Workload workload, int size) {
        List<Side> sides = Stream.of(2, 8, 32)
                .map(procs -> GMP.named(procs + " Ps").withProcs(procs).withJvmOption("-D" + Worker.COUNT + "=true"))
                .toList();
        return new Entry("scaling/" + workload + ":" + size, workload, size)
                .in(Table.SCALING, sides, Metric.GLOBAL_QUEUE, Metric.STEAL_ATTEMPTS, Metric.MACHINE_WAKE_UPS);
    }

    private static Benchmark recording() {
        String start = "-XX:StartFlightRecording:settings=default";
        String withoutSummaries = Stream.of("Statistics", "LongWait", "Hog", "Stuck")
                .map(event -> ",+gmp." + event + "#enabled=false")
                .collect(joining());
        List<Side> sides = List.of(
                GMP,
                GMP.named(Result.JFR_WITHOUT_GMP_EVENTS).withJvmOption(start + withoutSummaries),
                GMP.named(Result.JFR).withJvmOption(start),
                GMP.named(Result.TRACE).withAgentOptions("trace=trace-%p.jfr"));
        return new Benchmark(
                "recording",
                Table.RECORDING,
                sides,
                ServiceTurns.closedLoop(HELIDON, "/plain", ServiceTurns.CONNECTIONS));
    }
}
