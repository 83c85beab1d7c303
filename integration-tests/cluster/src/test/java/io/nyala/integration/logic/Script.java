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
 *   <li>{@code statement}: the text runs once, to make or change tables. It has no {@code ----} and no rows
 *   <li>{@code query TYPE, …}: the text is a query that gives these types, and these rows in any order
 *   <li>{@code ordered TYPE, …}: the same, in this order
 *   <li>{@code error CODE}: the text is a statement that fails, with each row somewhere in its message
 * </ul>
 *
 * <p>Lines that start with {@code set} before the text of a query or an error set options for that entry alone. In a
 * text, {@code ${DIR}} stands for a local directory of the script's own.
 */
record Script(String name, List<Entry> entries) {
    enum Kind {
        TABLE,
        STATEMENT,
        QUERY,
        ORDERED,
        ERROR
    }

    record Entry(int line, Kind kind, String argument, List<String> options, String text, List<String> rows) {}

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
        Kind kind = Kind.valueOf(heading[0].toUpperCase(Locale.ROOT));
        int rule = kind == Kind.STATEMENT ? block.size() : block.indexOf("----");
        if (rule < 2 || (heading.length < 2 && kind != Kind.STATEMENT)) {
            throw new IllegalArgumentException(file + ":" + line + ": expected a heading, a text and ----");
        }
        List<String> options = block.subList(1, rule - 1).stream()
                .takeWhile(text -> text.startsWith("set "))
                .toList();
        return new Entry(
                line,
                kind,
                heading.length < 2 ? "" : heading[1],
                options,
                String.join("\n", block.subList(1 + options.size(), rule)),
                block.subList(Math.min(rule + 1, block.size()), block.size()));
    }
}
