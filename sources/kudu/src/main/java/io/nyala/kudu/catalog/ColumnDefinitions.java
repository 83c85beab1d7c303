package io.nyala.kudu.catalog;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.proto.SourceProto.ColumnOptions;
import io.nyala.proto.SourceProto.Constant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.ColumnSchema.ColumnSchemaBuilder;
import org.apache.kudu.ColumnSchema.CompressionAlgorithm;
import org.apache.kudu.ColumnSchema.Encoding;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.apache.kudu.util.CharUtil;
import org.apache.kudu.util.DecimalUtil;

/** Makes Kudu's columns from those of a statement. */
final class ColumnDefinitions {
    enum Role {
        UNIQUE_KEY,
        KEY_WITH_REPEATS,
        VALUE
    }

    private ColumnDefinitions() {}

    static ColumnSchema of(ColumnDescriptor column, ColumnOptions options, Role role) {
        if (column.name().equals(Schema.getAutoIncrementingColumnName())) {
            throw invalid("Kudu keeps the column name `" + column.name() + "` for itself");
        }
        SqlType type = column.type();
        ColumnSchemaBuilder builder = new ColumnSchemaBuilder(column.name(), type(column))
                .comment(column.comment())
                .nullable(options.hasNullable() ? options.getNullable() : role == Role.VALUE)
                .desiredBlockSize(options.getBlockSize());
        if (type.isDecimal()) {
            builder.typeAttributes(DecimalUtil.typeAttributes(type.precision(), type.scale()));
        } else if (type.kind() == TypeKind.VARCHAR) {
            builder.typeAttributes(CharUtil.typeAttributes(type.precision()));
        }
        if (role != Role.VALUE) {
            checkKey(column, options);
            builder = role == Role.UNIQUE_KEY ? builder.key(true) : builder.nonUniqueKey(true);
        }
        encoding(options).ifPresent(builder::encoding);
        compression(options).ifPresent(builder::compressionAlgorithm);
        ColumnSchema plain = builder.build();
        if (options.hasDefaultValue() && !(isNull(options.getDefaultValue()) && plain.isNullable())) {
            builder.defaultValue(StoredValues.of(options.getDefaultValue(), plain, "the default of"));
        }
        return builder.build();
    }

    static boolean isNull(Constant constant) {
        return constant.getValueCase() == Constant.ValueCase.VALUE_NOT_SET;
    }

    private static void checkKey(ColumnDescriptor column, ColumnOptions options) {
        if (options.getNullable()) {
            throw invalid("the key column `" + column.name() + "` cannot be nullable");
        }
        if (column.type().isFloatingPoint() || column.type().equals(SqlType.BOOLEAN)) {
            throw invalid("the key column `%s` cannot be a %s".formatted(column.name(), column.type()));
        }
    }

    private static Type type(ColumnDescriptor column) {
        return switch (column.type().kind()) {
            case BOOLEAN -> Type.BOOL;
            case TINYINT -> Type.INT8;
            case SMALLINT -> Type.INT16;
            case INT -> Type.INT32;
            case BIGINT -> Type.INT64;
            case FLOAT -> Type.FLOAT;
            case DOUBLE -> Type.DOUBLE;
            case DECIMAL -> Type.DECIMAL;
            case STRING -> Type.STRING;
            case VARCHAR -> Type.VARCHAR;
            case BINARY -> Type.BINARY;
            case DATE -> Type.DATE;
            case TIMESTAMP -> Type.UNIXTIME_MICROS;
            case NULL, CHAR, ARRAY, MAP, STRUCT ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "Kudu has no type for the column `%s`, a %s".formatted(column.name(), column.type()));
        };
    }

    static Optional<Encoding> encoding(ColumnOptions options) {
        return choice("ENCODING", options.getEncoding(), EnumSet.complementOf(EnumSet.of(Encoding.UNKNOWN)));
    }

    static Optional<CompressionAlgorithm> compression(ColumnOptions options) {
        return choice(
                "COMPRESSION",
                options.getCompression(),
                EnumSet.complementOf(EnumSet.of(CompressionAlgorithm.UNKNOWN)));
    }

    private static <E extends Enum<E>> Optional<E> choice(String option, String name, Set<E> known) {
        Optional<E> chosen =
                known.stream().filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
        if (chosen.isEmpty() && !name.isEmpty()) {
            throw invalid("%s must be one of %s, not %s".formatted(option, known, name));
        }
        return chosen;
    }

    static NyalaException invalid(String detail) {
        return new NyalaException(ErrorCode.INVALID_QUERY, detail);
    }
}
