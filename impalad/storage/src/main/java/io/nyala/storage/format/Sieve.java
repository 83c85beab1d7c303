package io.nyala.storage.format;

import java.util.List;

/** Tells which rows of a row group the table has. */
public interface Sieve {
    /** Those that must be loaded for it. */
    List<Integer> columns();

    Pass start(RowGroupData data);

    /** One way through the rows, from first to last. */
    interface Pass {
        /** Lists the rows that are kept, counting from {@code firstRow}, and returns their number. */
        int keep(long firstRow, int count, int[] kept);
    }
}
