package dev.gmp.bench.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** Results as CSV. Runs add to the file, and a benchmark's latest run on a JDK replaces its earlier ones. */
public record ResultFile(Path path) {
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setHeader("jdk", "table", "benchmark", "metric", "side", "values", "setup")
            .setSkipHeaderRecord(true)
            .setRecordSeparator('\n')
            .get();

    public void append(List<Result> results) throws IOException {
        Files.createDirectories(path.toAbsolutePath().getParent());
        boolean hasHeader = path.toFile().length() > 0;
        CSVFormat format = FORMAT.builder().setSkipHeaderRecord(hasHeader).get();
        try (var printer = format.print(Files.newBufferedWriter(path, CREATE, APPEND))) {
            for (Result result : results) {
                printer.printRecord(
                        result.jdk(),
                        result.table().name(),
                        result.benchmark(),
                        result.metric(),
                        result.side(),
                        result.values().stream()
                                .map(value -> Float.toString(value.floatValue()))
                                .collect(joining(" ")),
                        result.setup());
            }
        }
    }

    /** The latest result of each kind. Go's do not depend on the JDK, so they stand for every JDK in the file. */
    public List<Result> read() throws IOException {
        var all = new ArrayList<Result>();
        try (var parser = FORMAT.parse(Files.newBufferedReader(path))) {
            for (CSVRecord row : parser) {
                all.add(parse(row));
            }
        }
        var latest = new LinkedHashMap<List<Object>, Result>();
        all.forEach(result -> latest.put(key(result), result));
        for (Result go : all.reversed()) {
            if (go.side().equals(Result.GO)) {
                all.stream()
                        .filter(other -> other.benchmark().equals(go.benchmark()))
                        .map(other -> go.forJdk(other.jdk()))
                        .forEach(copy -> latest.putIfAbsent(key(copy), copy));
            }
        }
        return List.copyOf(latest.values());
    }

    private static List<Object> key(Result result) {
        return List.of(result.jdk(), result.table(), result.benchmark(), result.metric(), result.side());
    }

    private Result parse(CSVRecord row) throws IOException {
        try {
            return new Result(
                    Integer.parseInt(row.get("jdk")),
                    Table.valueOf(row.get("table")),
                    row.get("benchmark"),
                    Metric.valueOf(row.get("metric")),
                    row.get("side"),
                    Stream.of(row.get("values").split(" ")).map(Double::valueOf).toList(),
                    row.get("setup"));
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "%s: row %d is not a result: %s".formatted(path, row.getRecordNumber(), e.getMessage()), e);
        }
    }
}
