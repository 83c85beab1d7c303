package io.nyala.server.statement;

import static io.nyala.sql.Identifiers.quote;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest.StoreStatistics;
import io.nyala.sql.SqlParser;
import io.nyala.sql.tree.Query;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The one query with which COMPUTE STATS measures a table: a row count, and four aggregates for each column. */
final class StatisticsQuery {
    private final TableDescriptor table;
    private final List<ColumnDescriptor> columns;

    StatisticsQuery(TableDescriptor table) {
        this.table = table;
        this.columns = table.dataColumns().stream()
                .filter(column -> !column.type().isNested() && column.type().kind() != TypeKind.NULL)
                .toList();
    }

    StoreStatistics run(QueryRunner queries) throws InterruptedException {
        Batch row;
        try {
            // Asking for two rows reads to the end, so that the query has finished and not merely been closed.
            row = queries.run((Query) SqlParser.parse(sql())).fetch(2, Duration.ofMinutes(1), () -> {});
        } catch (NyalaException e) {
            // A position would point into text that the user never wrote.
            throw new NyalaException(e.code(), e.detail(), e);
        }
        Iterator<Value> values =
                Arrays.stream(row.columns()).map(column -> column.valueAt(0)).iterator();
        long rows = whole(values.next());
        List<ColumnDescriptor> measured = new ArrayList<>();
        for (ColumnDescriptor column : columns) {
            measured.add(column.withStatistics(read(column.type(), rows, values)));
        }
        return StoreStatistics.newBuilder()
                .setRowCount(rows)
                .addAllColumns(TableCodec.encodeColumns(measured))
                .build();
    }

    private String sql() {
        StringBuilder sql = new StringBuilder("SELECT count(*)");
        for (ColumnDescriptor column : columns) {
            sql.append(", ").append(aggregates(column.type()).replace("?", quote(column.name())));
        }
        return sql + " FROM " + quote(table.name().database()) + "."
                + quote(table.name().table());
    }

    private static String aggregates(SqlType type) {
        return "count(?), ndv(?, 3), "
                + switch (type.kind()) {
                    case BOOLEAN -> "count(CASE WHEN ? THEN 1 END), count(CASE WHEN NOT ? THEN 1 END)";
                    case STRING, VARCHAR, CHAR, BINARY ->
                        "avg(length(CAST(? AS STRING))), max(length(CAST(? AS STRING)))";
                    default -> "min(?), max(?)";
                };
    }

    private static ColumnStatistics read(SqlType type, long rows, Iterator<Value> values) {
        long present = whole(values.next());
        // ndv() is an estimate, which may be above the number of values.
        ColumnStatistics counts = ColumnStatistics.of(Math.min(present, whole(values.next())), rows - present);
        Value first = values.next();
        Value second = values.next();
        return switch (type.kind()) {
            case BOOLEAN -> counts.withTruthCounts(whole(first), whole(second));
            case STRING, VARCHAR, CHAR, BINARY ->
                counts.withLengths(first instanceof Value.OfDouble(double average) ? average : 0, whole(second));
            default ->
                number(type, first)
                        .flatMap(min -> number(type, second).map(max -> counts.withRange(min, max)))
                        .orElse(counts);
        };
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
