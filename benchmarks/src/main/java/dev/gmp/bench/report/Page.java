package dev.gmp.bench.report;

import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills each marked place of a Markdown page with its table, and leaves the rest of the page as it is. */
public final class Page {
    private static final Pattern PLACE = Pattern.compile("(<!-- table (\\w+) -->).*?(<!-- end -->)", Pattern.DOTALL);

    private Page() {}

    public static String fill(String page, List<Result> results) {
        return PLACE.matcher(page).replaceAll(place -> {
            Table table = Table.valueOf(place.group(2).toUpperCase(Locale.ROOT));
            String tables =
                    byJdk(results, table).values().stream().map(Page::markdown).collect(joining("\n"));
            return Matcher.quoteReplacement(
                    place.group(1) + "\n" + (tables.isEmpty() ? "Not measured.\n" : tables) + place.group(3));
        });
    }

    /** The newest JDK first. */
    static SortedMap<Integer, List<Result>> byJdk(List<Result> results, Table table) {
        return results.stream()
                .filter(result -> result.table() == table)
                .collect(groupingBy(Result::jdk, () -> new TreeMap<>(reverseOrder()), toList()));
    }

    private static String markdown(List<Result> results) {
        var grid = new Grid(results);
        var text = new StringBuilder("**JDK " + results.getFirst().jdk() + "**\n\n");
        text.append(line(grid.header()));
        text.append("|---|---|").append("--:|".repeat(grid.header().size() - 2)).append('\n');
        grid.rows().forEach(row -> text.append(line(row)));
        grid.geometricMeans().forEach(mean -> text.append("\n**").append(mean).append("**\n"));
        String setups = results.stream().map(Result::setup).distinct().collect(joining("<br>"));
        return text + "\n<sub>" + setups + "</sub>\n";
    }

    private static String line(List<String> cells) {
        return cells.stream().collect(joining(" | ", "| ", " |\n"));
    }
}
