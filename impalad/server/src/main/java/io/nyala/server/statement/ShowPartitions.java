package io.nyala.server.statement;

import static io.nyala.server.statement.ResultBuilder.text;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.functions.ValueText;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionNames;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.SourceKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SHOW PARTITIONS, SHOW TABLE STATS and SHOW FILES, with Impala's result columns, where -1 stands for "unknown". */
final class ShowPartitions {
    static final long UNKNOWN = -1;

    private static final String NOT_CACHED = "NOT CACHED";
    private static final String NOT_CODED = "NONE";
    static final String STATISTICS_TIME = "impala.lastComputeStatsTime";

    private ShowPartitions() {}

    /** A row for each of some partitions and, for a partitioned table, one with their totals. */
    static Result statistics(
            TableDescriptor table, List<PartitionDescriptor> shown, boolean areAll, StatementContext context) {
        List<Field> columns = new ArrayList<>();
        table.partitionColumns().forEach(column -> columns.add(text(column.name())));
        columns.addAll(List.of(count("#Rows"), count("#Files"), text("Size"), text("Bytes Cached")));
        columns.addAll(List.of(text("Cache Replication"), text("Format"), text("Incremental stats")));
        columns.addAll(List.of(text("Location"), text("EC Policy")));
        ResultBuilder result = new ResultBuilder(columns);
        Set<List<Optional<String>>> summarized = summarized(table, shown, context);
        for (PartitionDescriptor partition :
                inOrder(table, table.source().isPresent() ? merged(table, shown) : shown)) {
            List<@Nullable Object> row = new ArrayList<>();
            partition.values().forEach(value -> row.add(value.orElse("NULL")));
            row.addAll(List.of(
                    partition.rowCount().orElse(UNKNOWN), partition.files().size(), size(partition.totalBytes())));
            int replication = partition.cacheReplication();
            row.addAll(
                    replication == 0
                            ? List.of(NOT_CACHED, NOT_CACHED)
                            : List.of(size(cachedBytes(partition)), Integer.toString(replication)));
            row.addAll(List.of(format(table, partition), summarized.contains(partition.values())));
            row.add(partition.location().isEmpty() ? table.location() : partition.location());
            row.add(partition.files().stream()
                    .filter(file -> mayBeCoded(file) && !partition.location().isEmpty())
                    .findFirst()
                    .filter(_ -> hasFiles(table))
                    .map(file -> erasureCoding(partition, file, context))
                    .orElse(NOT_CODED));
            result.add(row.toArray());
        }
        if (table.isPartitioned()) {
            long rows = areAll ? table.rowCount().orElse(UNKNOWN) : rowsOf(shown);
            result.add(totalRow(table, shown, rows).toArray());
        }
        return result.build();
    }

    private static String format(TableDescriptor table, PartitionDescriptor partition) {
        return table.source()
                .filter(_ -> partition.format() == FileFormat.OTHER)
                .map(state -> state.getKind().name())
                .orElse(partition.format().toString());
    }

    /** A source may cut a partition into several pieces. It has a location only if they all have the same. */
    private static List<PartitionDescriptor> merged(TableDescriptor table, List<PartitionDescriptor> pieces) {
        if (pieces.isEmpty() && !table.isPartitioned()) {
            return List.of(new PartitionDescriptor(
                    List.of(), table.location(), table.format(), List.of(), OptionalLong.of(0)));
        }
        return pieces.stream().collect(Collectors.groupingBy(PartitionDescriptor::values)).values().stream()
                .map(same -> {
                    PartitionDescriptor first = same.getFirst();
                    long rows = rowsOf(same);
                    return new PartitionDescriptor(
                            first.values(),
                            same.stream().allMatch(piece -> piece.location().equals(first.location()))
                                    ? first.location()
                                    : "",
                            first.format(),
                            same.stream()
                                    .flatMap(piece -> piece.files().stream())
                                    .toList(),
                            !table.isPartitioned() && table.rowCount().isPresent()
                                    ? table.rowCount()
                                    : rows == UNKNOWN ? OptionalLong.empty() : OptionalLong.of(rows));
                })
                .toList();
    }

    private static List<Object> totalRow(TableDescriptor table, List<PartitionDescriptor> shown, long rows) {
        List<Object> row =
                new ArrayList<>(Collections.nCopies(table.partitionColumns().size(), ""));
        row.set(0, "Total");
        row.add(rows);
        row.add(shown.stream().mapToLong(partition -> partition.files().size()).sum());
        row.add(size(shown.stream().mapToLong(PartitionDescriptor::totalBytes).sum()));
        row.addAll(List.of(
                size(shown.stream().mapToLong(ShowPartitions::cachedBytes).sum()), "", "", "", "", ""));
        return row;
    }

    /** Unknown if the count of one of them is. */
    static long rowsOf(List<PartitionDescriptor> partitions) {
        return partitions.stream().allMatch(partition -> partition.rowCount().isPresent())
                ? partitions.stream()
                        .mapToLong(partition -> partition.rowCount().orElseThrow())
                        .sum()
                : UNKNOWN;
    }

    /** The partitions whose summaries are current. No cache holds those, so a table never measured is not asked. */
    private static Set<List<Optional<String>>> summarized(
            TableDescriptor table, List<PartitionDescriptor> partitions, StatementContext context) {
        Set<List<Optional<String>>> current = new HashSet<>();
        if (table.isPartitioned()
                && table.source().isEmpty()
                && table.properties().containsKey(STATISTICS_TIME)) {
            context.catalog().inspector().summaries(table.name(), partitions, (partition, summary) -> {
                if (Summaries.isCurrent(summary, table, partition)) {
                    current.add(partition.values());
                }
            });
        }
        return current;
    }

    /** The pieces of a store only stand for files. */
    static boolean hasFiles(TableDescriptor table) {
        return table.source()
                .filter(state -> state.getKind() == SourceKind.HBASE || state.getKind() == SourceKind.KUDU)
                .isEmpty();
    }

    static Result files(TableDescriptor table, List<PartitionDescriptor> partitions, StatementContext context) {
        List<String> keys =
                table.partitionColumns().stream().map(ColumnDescriptor::name).toList();
        ResultBuilder result = ResultBuilder.ofText("Path", "Size", "Partition", "EC Policy");
        for (PartitionDescriptor partition : inOrder(table, partitions)) {
            String name = PartitionNames.of(keys, partition.values());

            partition.files().stream()
                    .sorted(Comparator.comparing(FileDescriptor::relativePath))
                    .forEach(file -> result.add(
                            partition.pathOf(file),
                            size(file.length()),
                            name,
                            erasureCoding(partition, file, context)));
        }
        return result.build();
    }

    /** By their typed values. As in Impala NULL comes first, and so does text that is no value of its type. */
    private static List<PartitionDescriptor> inOrder(TableDescriptor table, List<PartitionDescriptor> partitions) {
        record Keyed(PartitionDescriptor partition, List<Optional<Value>> key) {}
        Comparator<Keyed> order = (_, _) -> 0;
        for (int i = 0; i < table.partitionColumns().size(); i++) {
            int index = i;
            order = order.thenComparing(one -> one.key().get(index).isPresent())
                    .thenComparing(one -> one.key().get(index).orElse(Value.NULL));
        }
        return partitions.stream()
                .map(partition -> new Keyed(
                        partition,
                        IntStream.range(0, partition.values().size())
                                .mapToObj(key -> typed(table, partition.values(), key))
                                .toList()))
                .sorted(order)
                .map(Keyed::partition)
                .toList();
    }

    /** Empty for NULL, and for text that is no value of the column's type. */
    static Optional<Value> typed(TableDescriptor table, List<Optional<String>> values, int key) {
        SqlType type = table.partitionColumns().get(key).type();
        try {
            return values.get(key).map(text -> type.isText() ? Value.ofText(text) : ValueText.parse(type, text));
        } catch (NyalaException _) {
            return Optional.empty();
        }
    }

    private static long cachedBytes(PartitionDescriptor partition) {
        return partition.files().stream()
                .flatMap(file -> file.blocks().stream())
                .filter(FileDescriptor.Block::isCached)
                .mapToLong(FileDescriptor.Block::length)
                .sum();
    }

    /** The catalog keeps no blocks of an erasure-coded file, and not its policy either. */
    private static boolean mayBeCoded(FileDescriptor file) {
        return file.length() > 0 && file.blocks().isEmpty();
    }

    private static String erasureCoding(PartitionDescriptor partition, FileDescriptor file, StatementContext context) {
        return mayBeCoded(file)
                ? context.fileSystems().erasureCoding(partition.pathOf(file)).orElse(NOT_CODED)
                : NOT_CODED;
    }

    /** Impala writes no space before the unit. */
    private static String size(long bytes) {
        return MemoryTracker.format(bytes).replace(" ", "");
    }

    static Field count(String name) {
        return new Field(name, SqlType.BIGINT);
    }
}
