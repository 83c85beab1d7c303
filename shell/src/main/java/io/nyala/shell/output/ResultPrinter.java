package io.nyala.shell.output;

import java.util.List;

/** Prints one result as its rows arrive. */
public interface ResultPrinter {
    void add(List<List<String>> rows);

    /** Called after the last row, unless the statement failed. */
    void finish();
}
