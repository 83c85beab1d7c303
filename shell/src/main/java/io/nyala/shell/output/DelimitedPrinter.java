package io.nyala.shell.output;

import java.io.IOException;
import java.util.List;

/** A line for each row, quoted as by Python's csv module, which impala-shell uses. */
public final class DelimitedPrinter implements ResultPrinter {
    private final Appendable out;
    private final String delimiter;
    private final boolean isTerminal;

    /** Files and pipes get the values as they are, and a terminal has their control characters spelt out. */
    public DelimitedPrinter(Appendable out, String delimiter, boolean isTerminal) {
        this.out = out;
        this.delimiter = delimiter;
        this.isTerminal = isTerminal;
    }

    @Override
    public void add(List<List<String>> rows) throws IOException {
        StringBuilder line = new StringBuilder();
        for (List<String> row : rows) {
            line.setLength(0);
            for (int i = 0; i < row.size(); i++) {
                String value = isTerminal ? Glyphs.harmless(row.get(i)) : row.get(i);
                // Readers skip an empty line.
                boolean isQuoted = value.isEmpty() ? row.size() == 1 : wouldBeMisread(value);
                line.append(i == 0 ? "" : delimiter).append(isQuoted ? '"' + value.replace("\"", "\"\"") + '"' : value);
            }
            out.append(line.append('\n'));
        }
    }

    /** Of a longer delimiter, a part in the value may make a whole with a part of the real one. */
    private boolean wouldBeMisread(String value) {
        char first = delimiter.charAt(0);
        char last = delimiter.charAt(delimiter.length() - 1);
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if (c == first || c == last || c == '"' || c == '\n' || c == '\r') {
                return true;
            }
        }
        return false;
    }
}
