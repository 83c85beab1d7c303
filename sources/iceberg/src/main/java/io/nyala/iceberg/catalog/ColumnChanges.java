package io.nyala.iceberg.catalog;

import io.nyala.iceberg.IcebergTypes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.AlterColumns;
import io.nyala.proto.SourceProto.ColumnOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Changes a table's columns in the ways that need no file rewritten. */
record ColumnChanges(Table table) {
    static NestedField find(Schema schema, String column) {
        return lookUp(schema, column)
                .orElseThrow(
                        () -> new NyalaException(ErrorCode.UNKNOWN_COLUMN, "the table has no column `" + column + "`"));
    }

    private static Optional<NestedField> lookUp(Schema schema, String column) {
        return schema.columns().stream()
                .filter(field -> IcebergTypes.nameOf(field).equals(column.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    static void checkOptions(String column, ColumnOptions options) {
        if (!options.toBuilder().clearNullable().build().equals(ColumnOptions.getDefaultInstance())) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "column `%s` of an Iceberg table cannot have DEFAULT, ENCODING, COMPRESSION or BLOCK_SIZE"
                            .formatted(column));
        }
    }

    void comment(DdlRequest.CommentColumn change) {
        table.updateSchema()
                .updateColumnDoc(find(table.schema(), change.getColumn()).name(), docOf(change.getComment()))
                .commit();
    }

    void apply(AlterColumns change, boolean ifNotExists) {
        change.getColumnOptionsMap().forEach(ColumnChanges::checkOptions);
        List<ColumnDescriptor> columns = TableCodec.decodeColumns(change.getColumnsList());
        Function<ColumnDescriptor, ColumnOptions> options =
                column -> change.getColumnOptionsOrDefault(column.name(), ColumnOptions.getDefaultInstance());
        UpdateSchema update = table.updateSchema();
        switch (change.getKind()) {
            case ADD ->
                columns.stream()
                        .filter(column -> !ifNotExists
                                || lookUp(table.schema(), column.name()).isEmpty())
                        .forEach(column -> add(update, column, options.apply(column)));
            case REPLACE_ONE -> {
                NestedField old = find(table.schema(), change.getName());
                if (columns.isEmpty()) {
                    drop(update, old);
                } else {
                    replace(update, old, columns.getFirst(), options.apply(columns.getFirst()));
                }
            }
            default ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "REPLACE COLUMNS would not tell which of the columns of the Iceberg table %s keep their values. Add, change or drop them one by one."
                                .formatted(table.name()));
        }
        update.commit();
    }

    private void add(UpdateSchema update, ColumnDescriptor column, ColumnOptions options) {
        checkIsFree(column.name());
        checkAllowsNull(column, options);
        // The library gives the parts other ids. Without a parent, it takes a dot for a part of the name.
        update.addColumn(null, column.name(), typeOf(column), docOf(column.comment()));
    }

    private void drop(UpdateSchema update, NestedField column) {
        if (table.schema().columns().size() == 1) {
            throw new NyalaException(ErrorCode.INVALID_QUERY, "cannot drop the only column of " + table.name());
        }
        // Version 1 keeps a field that is removed from a spec, and old manifests cannot be read without its type.
        Set<Integer> specsInUse = new HashSet<>(Set.of(table.spec().specId()));
        if (table.currentSnapshot() != null) {
            table.currentSnapshot()
                    .allManifests(table.io())
                    .forEach(manifest -> specsInUse.add(manifest.partitionSpecId()));
        }
        if (specsInUse.stream()
                .map(table.specs()::get)
                .flatMap(spec -> spec.fields().stream())
                .anyMatch(field -> field.sourceId() == column.fieldId())) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "cannot drop column `%s`, by which %s or some of its files are partitioned"
                            .formatted(column.name(), table.name()));
        }
        update.deleteColumn(column.name());
    }

    private void replace(UpdateSchema update, NestedField old, ColumnDescriptor column, ColumnOptions options) {
        SqlType before = IcebergTypes.toSql(old.type());
        if (!before.equals(column.type())) {
            Type type = typeOf(column);
            if (!type.isPrimitiveType() || !TypeUtil.isPromotionAllowed(old.type(), type.asPrimitiveType())) {
                throw new NyalaException(
                        ErrorCode.TYPE_MISMATCH,
                        "cannot change column `%s` of %s from %s to %s: Iceberg only widens INT to BIGINT, FLOAT to DOUBLE, and the precision of a DECIMAL"
                                .formatted(old.name(), table.name(), before, column.type()));
            }
            update.updateColumn(old.name(), type.asPrimitiveType());
        }
        if (!column.comment().isEmpty()) {
            update.updateColumnDoc(old.name(), column.comment());
        }
        if (old.isOptional()) {
            checkAllowsNull(column, options);
        } else if (options.getNullable()) {
            update.makeColumnOptional(old.name());
        }
        if (!column.name().equals(IcebergTypes.nameOf(old))) {
            checkIsFree(column.name());
            update.renameColumn(old.name(), column.name());
        }
    }

    private void checkIsFree(String column) {
        if (lookUp(table.schema(), column).isPresent()) {
            throw new NyalaException(
                    ErrorCode.ALREADY_EXISTS, "%s has a column `%s` already".formatted(table.name(), column));
        }
    }

    private static void checkAllowsNull(ColumnDescriptor column, ColumnOptions options) {
        if (options.hasNullable() && !options.getNullable()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "column `%s` cannot become NOT NULL, since the rows that exist may have no value"
                            .formatted(column.name()));
        }
    }

    private static Type typeOf(ColumnDescriptor column) {
        return IcebergTypes.fromSql(column.name(), column.type(), new AtomicInteger()::incrementAndGet);
    }

    private static @Nullable String docOf(String comment) {
        return comment.isEmpty() ? null : comment;
    }
}
