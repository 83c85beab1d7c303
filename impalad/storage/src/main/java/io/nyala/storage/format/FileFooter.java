package io.nyala.storage.format;

import java.util.List;

/**
 * What a file says about itself. Footers are cached and shared between queries, so all of it is immutable.
 *
 * @param columns the top-level columns; a position in this list is how a column is named everywhere in this package
 * @param retainedBytes about how much of the heap it takes
 */
public record FileFooter(List<FileColumn> columns, List<RowGroup> rowGroups, long retainedBytes) {
    public FileFooter {
        columns = List.copyOf(columns);
        rowGroups = List.copyOf(rowGroups);
    }
}
