package io.nyala.server.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with one line for each plan node. */
public final class ExecSummary {
    static final String HIDDEN = "The plan is hidden: it reads through a view from tables that the user may not see.";

    private static final List<String> HEADER =
            List.of("Operator", "#Hosts", "Avg Time", "Max Time", "#Rows", "Est. #Rows", "Peak Mem", "Detail");

    private ExecSummary() {}

    /** None if the statement ran no query. */
    public static List<String> lines(QueryReport report) {
        return report.planIsHidden()
                ? List.of(HIDDEN)
                : report.plan().map(ExecSummary::lines).orElse(List.of());
    }

    public static List<String> lines(PlanReport plan) {
        List<List<String>> rows = Stream.concat(
                        Stream.of(HEADER), PlanTree.of(plan).stream().map(ExecSummary::row))
                .toList();
        int[] widths = IntStream.range(0, HEADER.size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        List<String> lines = new ArrayList<>();
        rows.forEach(row -> lines.add(align(row, widths)));
        lines.add(1, "-".repeat(lines.stream().mapToInt(String::length).max().orElseThrow()));
        return lines;
    }

    private static List<String> row(PlanTree.Line line) {
        NodeReport node = line.node();
        int hosts = node.instances().size();
        return List.of(
                line.heading() + node.title(),
                Integer.toString(hosts),
                Units.time(node.totalNanos() / Math.max(1, hosts)),
                Units.time(node.maxNanos()),
                Units.count(node.rows()),
                Units.count(node.estimatedRows()),
                Units.bytes(node.peakMemory()),
                node.detail());
    }

    /** The first and last columns are text, and those between are numbers. */
    private static String align(List<String> row, int[] widths) {
        StringBuilder line = new StringBuilder(row.getFirst())
                .repeat(' ', widths[0] - row.getFirst().length());
        for (int column = 1; column < row.size() - 1; column++) {
            line.repeat(' ', 2 + widths[column] - row.get(column).length()).append(row.get(column));
        }
        return line.append("  ").append(row.getLast()).toString().stripTrailing();
    }
}
