package io.nyala.storage.scan;

import io.nyala.metadata.table.VirtualColumn;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ReadOptions;
import java.util.List;
import java.util.Optional;

/**
 * What to read of a table. Filters, domains and outputs name a column by its position in {@code columns}.
 *
 * @param dataColumns all of the table's columns that its files hold
 * @param columns those to read, as positions in {@code dataColumns} followed by {@code partitionColumns}
 *     and the virtual columns
 * @param prunedTypes the type in which each of {@code columns} is wanted, or nothing for the table's own. A struct
 *     may lack fields, and an item, key or value of type NULL is not read
 * @param outputs the columns of the batches that the scan returns
 */
public record ScanSpec(
        List<Field> dataColumns,
        List<Field> partitionColumns,
        List<Integer> columns,
        List<SqlType> prunedTypes,
        List<Integer> outputs,
        ColumnMatching matching,
        ReadOptions options) {
    public ScanSpec {
        dataColumns = List.copyOf(dataColumns);
        partitionColumns = List.copyOf(partitionColumns);
        columns = List.copyOf(columns);
        prunedTypes = List.copyOf(prunedTypes);
        outputs = List.copyOf(outputs);
    }

    /** Reads the columns whole. */
    public ScanSpec(
            List<Field> dataColumns,
            List<Field> partitionColumns,
            List<Integer> columns,
            List<Integer> outputs,
            ColumnMatching matching,
            ReadOptions options) {
        this(dataColumns, partitionColumns, columns, List.of(), outputs, matching, options);
    }

    /** The type of the values that the scan gives for its {@code column}. */
    public SqlType type(int column) {
        return prunedTypes.isEmpty() ? field(column).type() : prunedTypes.get(column);
    }

    /** The table's column that the scan reads as its {@code column}. */
    public Field field(int column) {
        int position = columns.get(column);
        return virtualColumn(column)
                .map(VirtualColumn::field)
                .orElseGet(() -> position < dataColumns.size()
                        ? dataColumns.get(position)
                        : partitionColumns.get(position - dataColumns.size()));
    }

    Optional<VirtualColumn> virtualColumn(int column) {
        return VirtualColumn.at(columns.get(column), dataColumns.size() + partitionColumns.size());
    }
}
