package io.nyala.shell.output;

import java.io.IOException;
import java.util.List;

/** A line for each value, under a numbered heading for each row. */
public final class VerticalPrinter implements ResultPrinter {
    private static final String STARS = "*".repeat(38);

    private final Appendable out;
    private final List<String> labels;
    private final String nextLine;
    private long count;

    public VerticalPrinter(Appendable out, List<String> header) {
        this.out = out;
        List<String> names = header.stream()
                .map(name -> String.join(" ", Glyphs.lines(name)))
                .toList();
        int width = names.stream().mapToInt(Glyphs::width).max().orElse(0);
        labels = names.stream()
                .map(name -> " ".repeat(width - Glyphs.width(name)) + name + ": ")
                .toList();
        nextLine = "\n" + " ".repeat(width + ": ".length());
    }

    @Override
    public void add(List<List<String>> rows) throws IOException {
        for (List<String> row : rows) {
            count++;
            out.append(STARS + " " + count + ".row " + STARS + "\n");
            for (int i = 0; i < labels.size(); i++) {
                out.append(labels.get(i))
                        .append(String.join(nextLine, Glyphs.lines(row.get(i))))
                        .append('\n');
            }
        }
    }
}
