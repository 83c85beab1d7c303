package io.nyala.server.statement;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.ColumnMetadata;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.Statement.ColumnDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Checks CREATE statements, where their faults can be given a position, and turns them into requests. */
final class Definitions {
    /** What every metastore accepts. */
    private static final Pattern NAME = Pattern.compile("\\w{1,128}");

    private static final Pattern ABSOLUTE_LOCATION = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*:)?/");
    /** The width of the metastore's column for it. */
    private static final int MAX_COLUMN_COMMENT_LENGTH = 256;

    private Definitions() {}

    static DdlRequest.CreateDatabase ofDatabase(Statement.CreateDatabase create) {
        checkName("database", create.name().name(), create.name().position());
        return DdlRequest.CreateDatabase.newBuilder()
                .setComment(create.comment().orElse(""))
                .setLocation(location(create.location()))
                .build();
    }

    static DdlRequest.CreateTable ofTable(Statement.CreateTable create, FileFormat defaultFormat) {
        checkName("table", create.name().table(), create.name().position());
        Set<String> names = new HashSet<>();
        DdlRequest.CreateTable.Builder table = DdlRequest.CreateTable.newBuilder()
                .setExternal(create.external())
                .addAllDataColumns(columns(create.columns(), names))
                .addAllPartitionColumns(columns(create.partitionColumns(), names))
                .setFormat(create.format()
                        .map(Definitions::format)
                        .orElse(defaultFormat)
                        .name())
                .setLocation(location(create.location()))
                .putAllProperties(create.properties());
        create.partitionColumns().forEach(Definitions::checkPartitionType);
        create.comment().ifPresent(comment -> table.putProperties("comment", comment));
        return table.build();
    }

    private static List<ColumnMetadata> columns(List<ColumnDefinition> definitions, Set<String> names) {
        for (ColumnDefinition column : definitions) {
            Identifier name = column.name();
            checkName("column", name.name(), name.position());
            if (!names.add(name.name())) {
                throw invalid(name.position(), "the table has a column `" + name + "` already");
            }
            if (column.comment().orElse("").length() > MAX_COLUMN_COMMENT_LENGTH) {
                throw invalid(
                        name.position(),
                        "a column's comment may have " + MAX_COLUMN_COMMENT_LENGTH + " characters at most");
            }
        }
        return TableCodec.encodeColumns(definitions.stream()
                .map(column -> new ColumnDescriptor(
                        column.name().name(), column.type(), column.comment().orElse(""), ColumnStatistics.UNKNOWN))
                .toList());
    }

    private static void checkPartitionType(ColumnDefinition column) {
        if (column.type().isNested() || column.type().equals(SqlType.BINARY)) {
            throw invalid(
                    column.name().position(), "a table cannot be partitioned by a column of type " + column.type());
        }
    }

    private static void checkName(String subject, String name, Position position) {
        if (!NAME.matcher(name).matches()) {
            throw invalid(
                    position, "the name of a " + subject + " must be 1 to 128 ASCII letters, digits and underscores");
        }
    }

    private static String location(Optional<String> location) {
        if (location.isPresent() && !ABSOLUTE_LOCATION.matcher(location.get()).lookingAt()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "the location '" + location.get()
                            + "' must be an absolute path, or a URI such as hdfs://host/path");
        }
        return location.orElse("");
    }

    private static FileFormat format(Identifier word) {
        return switch (word.name()) {
            case "parquet", "parquetfile" -> FileFormat.PARQUET;
            case "orc" -> FileFormat.ORC;
            case "textfile" -> FileFormat.TEXT;
            case "avro" -> FileFormat.AVRO;
            case "sequencefile" -> FileFormat.SEQUENCE_FILE;
            case "rcfile" -> FileFormat.RC_FILE;
            case "jsonfile" -> FileFormat.JSON;
            default ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        word.position(),
                        "Nyala cannot create a table stored as `" + word + "`. It reads PARQUET and ORC.");
        };
    }

    private static NyalaException invalid(Position position, String detail) {
        return new NyalaException(ErrorCode.INVALID_QUERY, position, detail);
    }
}
