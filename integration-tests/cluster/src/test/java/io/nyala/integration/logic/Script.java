package io.nyala.integration.logic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A SQL logic test file. Blank lines part its entries, and lines that start with {@code #} are comments. An entry is a
 * heading, a text, a line {@code ----} and rows, whose values are parted by tabs. The headings are:
 *
 * <ul>
 *   <li>{@code table NAME}: the text lists the columns, and the rows are written to the table's files
 *   <li>{@code query TYPE, …}: the text is a query that gives these types, and these rows in any order
 *   <li>{@code ordered TYPE, …}: the same, in this order
 *   <li>{@code error CODE}: the text is a statement that fails, with each row somewhere in its message
 * </ul>
 */
record Script(String name, List<Entry> entries) {
    enum Kind {
        TABLE,
        QUERY,
        ORDERED,
        ERROR
    }

    record Entry(int line, Kind kind, String argument, String text, List<String> rows) {}

    static Script read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<Entry> entries = new ArrayList<>();
        for (int start = 0; start < lines.size(); start++) {
            if (!lines.get(start).isEmpty() && !lines.get(start).startsWith("#")) {
                List<String> block = lines.subList(start, lines.size()).stream()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                entries.add(entry(block, file, start + 1));
                start += block.size();
            }
        }
        return new Script(file.getFileName().toString().replace(".test", ""), entries);
    }

    private static Entry entry(List<String> block, Path file, int line) {
        String[] heading = block.getFirst().split(" ", 2);
        int rule = block.indexOf("----");
        if (heading.length < 2 || rule < 2) {
            throw new IllegalArgumentException(file + ":" + line + ": expected a heading, a text and ----");
        }
        Kind kind = Kind.valueOf(heading[0].toUpperCase(Locale.ROOT));
        return new Entry(
                line,
                kind,
                heading[1],
                String.join("\n", block.subList(1, rule)),
                block.subList(rule + 1, block.size()));
    }
}
