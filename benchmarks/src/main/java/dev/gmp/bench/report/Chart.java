package dev.gmp.bench.report;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** gmp against stock as SVG bars on a logarithmic scale: a panel for each table, and a column for each JDK. */
public final class Chart {
    private static final int ROW = 16;
    private static final int LABELS = 150;
    private static final int COLUMN = 380;
    private static final int DOUBLING = 56;

    /** The scale runs from a quarter to eight times. A bar that would go further stops there; its label does not. */
    private static final int HALVINGS = 2;

    private static final int DOUBLINGS = 3;

    private final XMLStreamWriter svg;
    private int y;

    private record Panel(String title, Metric metric, SortedMap<Integer, List<Result>> byJdk) {
        List<String> benchmarks() {
            return byJdk.values().stream()
                    .flatMap(List::stream)
                    .map(Result::benchmark)
                    .distinct()
                    .toList();
        }

        int height() {
            return (benchmarks().size() + 4) * ROW;
        }
    }

    private Chart(XMLStreamWriter svg) {
        this.svg = svg;
    }

    public static String draw(List<Result> results) throws XMLStreamException {
        var panels = new ArrayList<>(List.of(
                new Panel("Core: time", Metric.TIME, Page.byJdk(results, Table.CORE)),
                new Panel("Shapes: time", Metric.TIME, Page.byJdk(results, Table.SHAPES)),
                new Panel("Services: CPU", Metric.CPU_PER_REQUEST, Page.byJdk(results, Table.SERVICES))));
        panels.removeIf(panel -> panel.byJdk.isEmpty());
        var text = new StringWriter();
        new Chart(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).drawAll(panels);
        return text + "\n";
    }

    private void drawAll(List<Panel> panels) throws XMLStreamException {
        int columns =
                panels.stream().mapToInt(panel -> panel.byJdk.size()).max().orElse(1);
        int width = LABELS + columns * COLUMN;
        int height = 2 * ROW + panels.stream().mapToInt(Panel::height).sum();
        svg.writeStartElement("svg");
        svg.writeDefaultNamespace("http://www.w3.org/2000/svg");
        svg.writeAttribute("width", Integer.toString(width));
        svg.writeAttribute("height", Integer.toString(height));
        svg.writeAttribute("style", "font: 11px sans-serif");
        rectangle(0, 0, width, height, "white");
        y = ROW;
        text(8, "How many times better gmp is than the stock scheduler. Left of 1 is a loss.", "font-size: 13px");
        for (Panel panel : panels) {
            drawPanel(panel);
        }
        svg.writeEndElement();
        svg.close();
    }

    private void drawPanel(Panel panel) throws XMLStreamException {
        int top = y + 2 * ROW;
        y = top;
        text(8, panel.title, "font-weight: bold");
        y += ROW;
        for (String benchmark : panel.benchmarks()) {
            y += ROW;
            text(LABELS - 8, benchmark, "text-anchor: end");
        }
        int one = LABELS + 40 + HALVINGS * DOUBLING;
        for (List<Result> results : panel.byJdk.values()) {
            y = top;
            drawColumn(panel, results, one);
            one += COLUMN;
        }
        y += ROW;
    }

    private void drawColumn(Panel panel, List<Result> results, int one) throws XMLStreamException {
        text(one, "JDK " + results.getFirst().jdk(), "font-weight: bold; text-anchor: middle");
        y += ROW;
        for (int power = -HALVINGS; power <= DOUBLINGS; power++) {
            int x = one + power * DOUBLING;
            text(x, power < 0 ? "1/" + (1 << -power) : Integer.toString(1 << power), "fill: #666; text-anchor: middle");
            rectangle(x, y + 4, 1, panel.benchmarks().size() * ROW, power == 0 ? "#333" : "#e4e4e4");
        }
        var grid = new Grid(results);
        for (String benchmark : panel.benchmarks()) {
            y += ROW;
            double ratio = grid.advantageOverStock(benchmark, panel.metric).orElse(Double.NaN);
            if (!Double.isNaN(ratio)) {
                drawBar(one, ratio);
            }
        }
    }

    private void drawBar(int one, double ratio) throws XMLStreamException {
        int length = (int) Math.round(DOUBLING * Math.clamp(Math.log(ratio) / Math.log(2), -HALVINGS, DOUBLINGS));
        boolean loss = ratio < 1;
        rectangle(one + Math.min(length, 0), y - 10, Math.abs(length), ROW - 4, loss ? "#d55e00" : "#0072b2");
        text(one + length + (loss ? -4 : 4), Grid.ratio(ratio), loss ? "text-anchor: end" : "text-anchor: start");
    }

    private void rectangle(int left, int top, int width, int height, String colour) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeEmptyElement("path");
        svg.writeAttribute("d", "M" + left + " " + top + "h" + width + "v" + height + "h" + -width + "z");
        svg.writeAttribute("fill", colour);
    }

    private void text(int x, String content, String style) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeStartElement("text");
        svg.writeAttribute("x", Integer.toString(x));
        svg.writeAttribute("y", Integer.toString(y));
        svg.writeAttribute("style", style);
        svg.writeCharacters(content);
        svg.writeEndElement();
    }
}
