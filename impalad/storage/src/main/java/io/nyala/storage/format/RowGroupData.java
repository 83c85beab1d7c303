package io.nyala.storage.format;

import java.util.List;

/** The bytes of some columns of a row group, in memory. Nothing here blocks. */
public interface RowGroupData {
    /** A new reader, at the row group's first row, of one of the columns that were loaded. */
    ColumnReader reader(int column);

    /** Rows that an index rules out, in order and without overlap. The scan passes them to the readers' skip. */
    default List<RowRange> excludedRows() {
        return List.of();
    }
}
