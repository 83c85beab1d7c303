package io.nyala.storage.scan;

import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import java.util.List;

/**
 * What to read of a table. Filters, domains and outputs name a column by its position in {@code columns}.
 *
 * @param dataColumns all of the table's columns that its files hold
 * @param columns those to read, as positions in {@code dataColumns} followed by {@code partitionColumns}
 * @param outputs the columns of the batches that the scan returns
 */
public record ScanSpec(
        List<Field> dataColumns,
        List<Field> partitionColumns,
        List<Integer> columns,
        List<Integer> outputs,
        ColumnMatching matching,
        ReadOptions options) {
    public ScanSpec {
        dataColumns = List.copyOf(dataColumns);
        partitionColumns = List.copyOf(partitionColumns);
        columns = List.copyOf(columns);
        outputs = List.copyOf(outputs);
    }

    /** The table's column that the scan reads as its {@code column}. */
    public Field field(int column) {
        int position = columns.get(column);
        return position < dataColumns.size()
                ? dataColumns.get(position)
                : partitionColumns.get(position - dataColumns.size());
    }
}
