package io.nyala.server.statement;

import static io.nyala.sql.Identifiers.quote;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.FileSelection;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.StatisticsProto.ColumnSummary;
import io.nyala.proto.StatisticsProto.PartitionSummary;
import io.nyala.sql.SqlParser;
import io.nyala.sql.tree.Query;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The queries that measure some columns of a table. They read exactly the files that they are given. */
record StatisticsQuery(
        TableSnapshot snapshot, List<ColumnDescriptor> columns, StatementFiles files, QueryRunner queries) {
    private static final FileSelection GIVEN_FILES = new FileSelection("measured", Map.of());
    private static final int ROWS_PER_FETCH = 256;

    /** One summary, which cannot be merged, of files that are the given fraction of the table. */
    PartitionSummary together(List<PartitionDescriptor> partitions, double fraction) throws InterruptedException {
        String distinct = fraction < 1 ? "sampled_ndv(?, " + fraction + ")" : "ndv(?, 3)";
        List<PartitionSummary> only = new ArrayList<>();
        run(snapshot.table(), partitions, aggregates(distinct), "", row -> only.add(summary(row)));
        return only.getFirst();
    }

    /** A summary for each partition, in their order. */
    List<PartitionSummary> apart(List<PartitionDescriptor> partitions) throws InterruptedException {
        // Grouped by their own values, month=01 and month=1 would be one.
        String key = snapshot.table().partitionColumns().getFirst().name();
        List<PartitionDescriptor> numbered = IntStream.range(0, partitions.size())
                .mapToObj(i -> numbered(partitions.get(i), i))
                .toList();
        PartitionSummary.Builder empty = PartitionSummary.newBuilder();
        columns.forEach(column -> empty.putColumns(column.name(), ColumnSummary.getDefaultInstance()));
        List<PartitionSummary> summaries = new ArrayList<>(Collections.nCopies(partitions.size(), empty.build()));
        run(
                partitionedBy(new ColumnDescriptor(key, SqlType.INT)),
                numbered,
                quote(key) + ", " + aggregates("ndv_no_finalize(?)"),
                " GROUP BY 1",
                row -> summaries.set((int) whole(row.next()), summary(row)));
        return summaries;
    }

    private static PartitionDescriptor numbered(PartitionDescriptor partition, int number) {
        return new PartitionDescriptor(
                        List.of(Optional.of(Integer.toString(number))),
                        partition.location(),
                        partition.format(),
                        partition.files(),
                        partition.rowCount(),
                        partition.serdeProperties())
                .withDetail(partition.detail());
    }

    private TableDescriptor partitionedBy(ColumnDescriptor key) {
        TableDescriptor table = snapshot.table();
        return new TableDescriptor(
                table.name(),
                table.version(),
                table.dataColumns(),
                List.of(key),
                table.location(),
                table.format(),
                table.properties(),
                table.rowCount(),
                table.unsupportedFeature(),
                table.serdeProperties(),
                table.viewText(),
                table.validWrites(),
                table.avroSchema(),
                table.source());
    }

    private void run(
            TableDescriptor table,
            List<PartitionDescriptor> partitions,
            String items,
            String grouping,
            Consumer<Iterator<Value>> rows)
            throws InterruptedException {
        files.define(GIVEN_FILES, new TableSnapshot(snapshot.serviceId(), table, partitions));
        String sql = "SELECT %s FROM %s('%s')%s".formatted(items, FileSelection.FUNCTION, GIVEN_FILES.path(), grouping);
        try {
            Result result = queries.runOwn((Query) SqlParser.parse(sql));
            while (result.mayHaveMore()) {
                Batch batch = result.fetch(ROWS_PER_FETCH, Duration.ofMinutes(1), queries::checkNotStopped);
                IntStream.range(0, batch.size())
                        .forEach(row -> rows.accept(Arrays.stream(batch.columns())
                                .map(column -> column.valueAt(row))
                                .iterator()));
            }
        } catch (NyalaException e) {
            // A position would point into text that the user never wrote.
            throw new NyalaException(e.code(), e.detail(), e);
        }
    }

    private String aggregates(String distinct) {
        StringBuilder sql = new StringBuilder("count(*)");
        for (ColumnDescriptor column : columns) {
            String others = switch (column.type().kind()) {
                case BOOLEAN -> "count(CASE WHEN ? THEN 1 END)";
                case STRING, VARCHAR, CHAR, BINARY -> "sum(bytes(CAST(? AS STRING))), max(bytes(CAST(? AS STRING)))";
                default -> "min(?), max(?)";
            };
            sql.append((", count(?), " + distinct + ", " + others).replace("?", quote(column.name())));
        }
        return sql.toString();
    }

    private PartitionSummary summary(Iterator<Value> values) {
        PartitionSummary.Builder summary = PartitionSummary.newBuilder().setRows(whole(values.next()));
        for (ColumnDescriptor column : columns) {
            summary.putColumns(column.name(), summary(column.type(), summary.getRows(), values));
        }
        return summary.build();
    }

    private static ColumnSummary summary(SqlType type, long rows, Iterator<Value> values) {
        long present = whole(values.next());
        ColumnSummary.Builder summary =
                ColumnSummary.newBuilder().setPresent(present).setNulls(rows - present);
        switch (values.next()) {
            case Value.OfBytes(ByteString registers) -> summary.setRegisters(registers);
            case Value estimate -> summary.setEstimate(whole(estimate));
        }
        switch (type.kind()) {
            case BOOLEAN -> summary.setTrues(whole(values.next()));
            case STRING, VARCHAR, CHAR, BINARY ->
                summary.setTotalLength(whole(values.next())).setMaxLength(whole(values.next()));
            default -> {
                Optional<BigDecimal> min = number(type, values.next());
                Optional<BigDecimal> max = number(type, values.next());
                if (min.isPresent() && max.isPresent()) {
                    summary.setMin(min.get().toString()).setMax(max.get().toString());
                }
            }
        }
        return summary.build();
    }

    private static long whole(Value value) {
        return value instanceof Value.OfLong(long number) ? number : 0;
    }

    private static Optional<BigDecimal> number(SqlType type, Value value) {
        return switch (value) {
            case Value.OfLong(long unscaled) -> Optional.of(BigDecimal.valueOf(unscaled, type.scale()));
            case Value.OfDouble(double number) when Double.isFinite(number) -> Optional.of(BigDecimal.valueOf(number));
            case Value.OfWide wide
            when type.isDecimal() -> Optional.of(new BigDecimal(wide.toBigInteger(), type.scale()));
            case Value.OfWide(long seconds, long _) -> Optional.of(BigDecimal.valueOf(seconds));
            default -> Optional.empty();
        };
    }
}
