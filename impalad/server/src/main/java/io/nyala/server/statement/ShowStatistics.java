package io.nyala.server.statement;

import static io.nyala.server.statement.ResultBuilder.text;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** SHOW TABLE STATS and SHOW COLUMN STATS, with Impala's result columns, where -1 stands for "unknown". */
final class ShowStatistics {
    private static final long UNKNOWN = -1;
    private static final String NOT_CACHED = "NOT CACHED";

    private ShowStatistics() {}

    /** A row for each partition and, for a partitioned table, one with the totals. */
    static Result ofTable(TableSnapshot snapshot) {
        TableDescriptor table = snapshot.table();
        List<Field> columns = new ArrayList<>();
        table.partitionColumns().forEach(column -> columns.add(text(column.name())));
        columns.addAll(List.of(count("#Rows"), count("#Files"), text("Size"), text("Bytes Cached")));
        columns.addAll(List.of(text("Cache Replication"), text("Format"), text("Incremental stats"), text("Location")));
        ResultBuilder result = new ResultBuilder(columns);
        snapshot.partitions()
                .forEach(partition -> result.add(partitionRow(partition).toArray()));
        if (table.isPartitioned()) {
            result.add(totalRow(snapshot).toArray());
        }
        return result.build();
    }

    private static List<Object> partitionRow(PartitionDescriptor partition) {
        List<Object> row = new ArrayList<>();
        partition.values().forEach(value -> row.add(value.orElse("NULL")));
        row.addAll(List.of(
                partition.rowCount().orElse(UNKNOWN),
                partition.files().size(),
                MemoryTracker.format(partition.totalBytes())));
        row.addAll(List.of(NOT_CACHED, NOT_CACHED, partition.format(), "false", partition.location()));
        return row;
    }

    private static List<Object> totalRow(TableSnapshot snapshot) {
        List<Object> row = new ArrayList<>(
                Collections.nCopies(snapshot.table().partitionColumns().size(), ""));
        row.set(0, "Total");
        row.add(snapshot.table().rowCount().orElse(UNKNOWN));
        row.add(snapshot.partitions().stream()
                .mapToLong(partition -> partition.files().size())
                .sum());
        row.add(MemoryTracker.format(snapshot.partitions().stream()
                .mapToLong(PartitionDescriptor::totalBytes)
                .sum()));
        row.addAll(List.of(MemoryTracker.format(0), "", "", "", ""));
        return row;
    }

    static Result ofColumns(TableDescriptor table) {
        ResultBuilder result = new ResultBuilder(List.of(
                text("Column"),
                text("Type"),
                count("#Distinct Values"),
                count("#Nulls"),
                count("Max Size"),
                new Field("Avg Size", SqlType.DOUBLE),
                count("#Trues"),
                count("#Falses")));
        for (ColumnDescriptor column : table.columns()) {
            ColumnStatistics known = column.statistics();
            long fixedSize = fixedSize(column.type());
            result.add(
                    column.name(),
                    column.type(),
                    known.distinctValues().orElse(UNKNOWN),
                    known.nullCount().orElse(UNKNOWN),
                    known.maxLength().orElse(fixedSize),
                    known.averageLength().orElse((double) fixedSize),
                    known.trueCount().orElse(UNKNOWN),
                    known.falseCount().orElse(UNKNOWN));
        }
        return result.build();
    }

    /** The bytes that Impala gives a value of the type. */
    private static long fixedSize(SqlType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN, TINYINT -> 1;
            case SMALLINT -> 2;
            case INT, FLOAT, DATE -> 4;
            case BIGINT, DOUBLE -> 8;
            case TIMESTAMP -> 16;
            case DECIMAL -> type.precision() <= 9 ? 4 : type.precision() <= 18 ? 8 : 16;
            case CHAR -> type.precision();
            case STRING, VARCHAR, BINARY, ARRAY, MAP, STRUCT -> UNKNOWN;
        };
    }

    private static Field count(String name) {
        return new Field(name, SqlType.BIGINT);
    }
}
