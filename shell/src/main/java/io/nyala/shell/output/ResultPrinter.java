package io.nyala.shell.output;

import java.io.IOException;
import java.util.List;

/** Prints one result as its rows arrive. Each call ends at the end of a line. */
public interface ResultPrinter {
    void add(List<List<String>> rows) throws IOException;

    /** Called after the last row, unless the statement failed. */
    default void finish() throws IOException {}
}
