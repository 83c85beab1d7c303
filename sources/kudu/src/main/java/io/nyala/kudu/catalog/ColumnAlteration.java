package io.nyala.kudu.catalog;

import static io.nyala.kudu.catalog.ColumnDefinitions.invalid;

import io.nyala.kudu.KuduColumns;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.TableRecords;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DdlRequest.AlterColumns;
import io.nyala.proto.CatalogProto.DdlRequest.CommentColumn;
import io.nyala.proto.SourceProto.ColumnOptions;
import java.util.ArrayList;
import java.util.List;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.AlterTableOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Changes the columns of a table in Kudu, and copies them to its record for other engines to see. */
record ColumnAlteration(TableRecords records, TableDescriptor record, StoredTable stored) {
    private static final Logger LOG = LoggerFactory.getLogger(ColumnAlteration.class);

    void alter(AlterColumns change, boolean ifNotExists) {
        Schema schema = stored.open().getSchema();
        List<ColumnDescriptor> given = TableCodec.decodeColumns(change.getColumnsList());
        switch (change.getKind()) {
            case ADD -> add(schema, given, change, ifNotExists);
            case REPLACE_ONE -> {
                ColumnSchema old = existing(schema, change.getName());
                if (given.isEmpty()) {
                    drop(old);
                } else {
                    change(schema, old, given.getFirst(), optionsOf(given.getFirst(), change));
                }
            }
            case REPLACE_ALL, UNRECOGNIZED ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED, "REPLACE COLUMNS is not for " + record.name() + ", a Kudu table");
        }
        copyToRecord(record.dataColumns());
    }

    void comment(CommentColumn change) {
        ColumnSchema column = existing(stored.open().getSchema(), change.getColumn());
        stored.alter(options -> options.changeComment(column.getName(), change.getComment()));
        copyToRecord(record.dataColumns().stream()
                .filter(other -> !other.name().equals(change.getColumn()))
                .toList());
    }

    private static ColumnOptions optionsOf(ColumnDescriptor column, AlterColumns change) {
        return change.getColumnOptionsOrDefault(column.name(), ColumnOptions.getDefaultInstance());
    }

    private void add(Schema schema, List<ColumnDescriptor> given, AlterColumns change, boolean ifNotExists) {
        List<ColumnSchema> added = new ArrayList<>();
        for (ColumnDescriptor column : given) {
            if (KuduColumns.find(schema, column.name()).isEmpty()) {
                added.add(ColumnDefinitions.of(column, optionsOf(column, change), ColumnDefinitions.Role.VALUE));
            } else if (!ifNotExists) {
                throw taken(column);
            }
        }
        if (added.isEmpty()) {
            throw taken(given.getFirst());
        }
        for (ColumnSchema column : added) {
            if (!column.isNullable() && column.getDefaultValue() == null) {
                throw invalid("the new column `" + column.getName() + "` is NOT NULL, so it needs a DEFAULT");
            }
        }
        stored.alter(options -> added.forEach(options::addColumn));
    }

    private void drop(ColumnSchema column) {
        if (column.isKey()) {
            throw invalid(
                    "cannot drop `%s`, which is in the key of %s".formatted(KuduColumns.name(column), record.name()));
        }
        stored.alter(options -> options.dropColumn(column.getName()));
    }

    private void change(Schema schema, ColumnSchema old, ColumnDescriptor column, ColumnOptions wanted) {
        if (!column.type().equals(KuduColumns.type(old))
                || (wanted.hasNullable() && wanted.getNullable() != old.isNullable())) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "Kudu changes neither the type of `%s`, which is %s, nor whether it is nullable"
                            .formatted(KuduColumns.name(old), KuduColumns.type(old)));
        }
        boolean isRenamed = !column.name().equals(KuduColumns.name(old));
        if (isRenamed && KuduColumns.find(schema, column.name()).isPresent()) {
            throw taken(column);
        }
        stored.alter(options -> {
            options.changeComment(old.getName(), column.comment().isEmpty() ? old.getComment() : column.comment());
            changeOptions(old, wanted, options);
            if (isRenamed) {
                options.renameColumn(old.getName(), column.name());
            }
        });
    }

    private static void changeOptions(ColumnSchema column, ColumnOptions wanted, AlterTableOptions options) {
        String name = column.getName();
        ColumnDefinitions.encoding(wanted).ifPresent(encoding -> options.changeEncoding(name, encoding));
        ColumnDefinitions.compression(wanted).ifPresent(codec -> options.changeCompressionAlgorithm(name, codec));
        if (wanted.hasBlockSize()) {
            options.changeDesiredBlockSize(name, wanted.getBlockSize());
        }
        if (wanted.hasDefaultValue() && ColumnDefinitions.isNull(wanted.getDefaultValue())) {
            options.removeDefault(name);
        } else if (wanted.hasDefaultValue()) {
            Object value = StoredValues.of(wanted.getDefaultValue(), column, "the default of");
            options.changeDefault(
                    name,
                    value instanceof java.sql.Date date
                            ? Math.toIntExact(date.toLocalDate().toEpochDay())
                            : value);
        }
    }

    /** The statement has taken effect whether or not this succeeds, since the record's columns are never relied on. */
    private void copyToRecord(List<ColumnDescriptor> withComments) {
        try {
            if (!stored.isMirrored()) {
                var _ = records.replace(
                        record,
                        TableLocator.TABLE_NAME,
                        TableLoader.columns(stored.open().getSchema(), withComments),
                        record.properties());
            }
        } catch (NyalaException e) {
            LOG.warn("The metastore keeps the old columns of {}: {}", record.name(), e.getMessage());
        }
    }

    private ColumnSchema existing(Schema schema, String name) {
        return KuduColumns.find(schema, name)
                .orElseThrow(() -> new NyalaException(
                        ErrorCode.UNKNOWN_COLUMN, "no column `%s` in %s".formatted(name, record.name())));
    }

    private NyalaException taken(ColumnDescriptor column) {
        return new NyalaException(
                ErrorCode.ALREADY_EXISTS, "%s has a column `%s` already".formatted(record.name(), column.name()));
    }
}
