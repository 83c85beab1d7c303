package io.nyala.shell.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jline.utils.WCWidth;

/** A boxed table. A long result becomes several tables, so that it need not fit in memory. */
public final class TablePrinter implements ResultPrinter {
    private static final int ROWS_PER_TABLE = 8192;

    private final PrintStream out;
    private final List<String> header;
    private final List<List<String>> pending = new ArrayList<>();

    public TablePrinter(PrintStream out, List<String> header) {
        this.out = out;
        this.header = header;
    }

    @Override
    public void add(List<List<String>> rows) {
        pending.addAll(rows);
        if (pending.size() >= ROWS_PER_TABLE) {
            finish();
        }
    }

    @Override
    public void finish() {
        if (pending.isEmpty()) {
            return;
        }
        int[] widths = new int[header.size()];
        widen(widths, header);
        pending.forEach(row -> widen(widths, row));
        String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+"));
        out.println(rule);
        print(header, widths);
        out.println(rule);
        pending.forEach(row -> print(row, widths));
        out.println(rule);
        pending.clear();
    }

    private static void widen(int[] widths, List<String> row) {
        for (int i = 0; i < widths.length; i++) {
            for (String line : linesOf(row.get(i))) {
                widths[i] = Math.max(widths[i], width(line));
            }
        }
    }

    private void print(List<String> row, int[] widths) {
        List<List<String>> cells = row.stream().map(TablePrinter::linesOf).toList();
        int height = cells.stream().mapToInt(List::size).max().orElse(0);
        for (int line = 0; line < height; line++) {
            StringBuilder text = new StringBuilder("|");
            for (int i = 0; i < widths.length; i++) {
                String part = line < cells.get(i).size() ? cells.get(i).get(line) : "";
                text.append(' ')
                        .append(part)
                        .repeat(' ', widths[i] - width(part))
                        .append(" |");
            }
            out.println(text);
        }
    }

    /** Control characters are spelt out, so that data can neither bend the box nor command the terminal. */
    private static List<String> linesOf(String value) {
        StringBuilder visible = new StringBuilder(value.length());
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c != '\n' && Character.isISOControl(c)) {
                visible.append(c == '\t' ? "\\t" : "\\x%02x".formatted((int) c));
            } else {
                visible.append(c);
            }
        }
        return List.of(visible.toString().split("\n", -1));
    }

    private static int width(String line) {
        return line.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
    }
}
