package io.nyala.shell.output;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A boxed table. Its widths are those of a portion of the rows, so that a long result need not fit in memory. A later
 * portion that needs more room starts a new box.
 */
public final class TablePrinter implements ResultPrinter {
    private static final int PORTION_ROWS = 8192;
    private static final int PORTION_CHARS = 4 << 20;

    private final Appendable out;
    private final List<String> header;
    private final int[] widths;
    private final List<List<String>> pending = new ArrayList<>();
    private long pendingChars;
    private String rule = "";

    public TablePrinter(Appendable out, List<String> header) {
        this.out = out;
        this.header = header;
        widths = new int[header.size()];
        widen(header);
    }

    @Override
    public void add(List<List<String>> rows) throws IOException {
        for (List<String> row : rows) {
            pending.add(row);
            pendingChars += widen(row);
            if (pending.size() >= PORTION_ROWS || pendingChars >= PORTION_CHARS) {
                printPending();
            }
        }
    }

    @Override
    public void finish() throws IOException {
        printPending();
        out.append(rule);
    }

    private void printPending() throws IOException {
        if (pending.isEmpty()) {
            return;
        }
        String needed = Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+\n"));
        if (!needed.equals(rule)) {
            out.append(rule).append(needed);
            print(header);
            out.append(needed);
            rule = needed;
        }
        for (List<String> row : pending) {
            print(row);
        }
        pending.clear();
        pendingChars = 0;
    }

    /** Returns the row's size in characters. */
    private long widen(List<String> row) {
        long chars = 0;
        for (int i = 0; i < widths.length; i++) {
            chars += row.get(i).length();
            for (String line : Glyphs.lines(row.get(i))) {
                widths[i] = Math.max(widths[i], Glyphs.width(line));
            }
        }
        return chars;
    }

    private void print(List<String> row) throws IOException {
        List<List<String>> cells = new ArrayList<>(row.size());
        int height = 0;
        for (String value : row) {
            cells.add(Glyphs.lines(value));
            height = Math.max(height, cells.getLast().size());
        }
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder("|");
            for (int i = 0; i < widths.length; i++) {
                String part = line < cells.get(i).size() ? cells.get(i).get(line) : "";
                text.append(' ')
                        .append(part)
                        .repeat(' ', widths[i] - Glyphs.width(part))
                        .append(" |");
            }
            out.append(text.append('\n'));
        }
    }
}
