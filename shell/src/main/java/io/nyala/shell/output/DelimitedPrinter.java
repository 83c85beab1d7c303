package io.nyala.shell.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.List;

/** A line for each row. A value is quoted, as in CSV, only where it would otherwise be misread. */
public final class DelimitedPrinter implements ResultPrinter {
    private final PrintStream out;
    private final String delimiter;

    public DelimitedPrinter(PrintStream out, String delimiter) {
        this.out = out;
        this.delimiter = delimiter;
    }

    @Override
    public void add(List<List<String>> rows) {
        for (List<String> row : rows) {
            out.println(row.stream().map(this::quoteIfNeeded).collect(joining(delimiter)));
        }
    }

    private String quoteIfNeeded(String value) {
        boolean ambiguous =
                value.contains(delimiter) || value.contains("\n") || value.contains("\r") || value.startsWith("\"");
        return ambiguous ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }

    @Override
    public void finish() {}
}
