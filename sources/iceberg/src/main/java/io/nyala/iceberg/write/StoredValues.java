package io.nyala.iceberg.write;

import static io.nyala.iceberg.IcebergTypes.MICROS_PER_SECOND;
import static io.nyala.iceberg.IcebergTypes.NANOS_PER_MICRO;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.JavaValues;
import io.nyala.columns.Layout;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.iceberg.IcebergTypes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.write.StoredField;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.UUIDUtil;

/**
 * Checks rows against a table's schema, and gives them the forms in which Iceberg stores them: times and timestamps as
 * microseconds, and UUIDs as bytes.
 *
 * @param zone of the clock that a query's instants are on
 * @param rewritesRows whether values may be ones that the query has read, and must then stay what they were
 */
record StoredValues(Schema schema, ZoneId zone, boolean rewritesRows) {
    private static final int UUID_BYTES = 16;
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** Describes the vectors that {@link #of} gives. */
    static StoredField describe(Schema schema) {
        return describe(NestedField.required(FileColumn.NO_ID, "", schema.asStruct()));
    }

    private static StoredField describe(NestedField field) {
        Type type = field.type();
        List<StoredField> parts = type.isNestedType()
                ? type.asNestedType().fields().stream()
                        .map(StoredValues::describe)
                        .toList()
                : List.of();
        SqlType stored = switch (type.typeId()) {
            case TIME, TIMESTAMP -> SqlType.BIGINT;
            case UUID -> SqlType.BINARY;
            default -> IcebergTypes.toSql(type);
        };
        StoredField.Form form = switch (type.typeId()) {
            case DECIMAL -> Layout.of(stored) == Layout.LONG ? StoredField.Form.SHORT_DECIMAL : StoredField.Form.PLAIN;
            case TIME -> StoredField.Form.TIME;
            case TIMESTAMP ->
                IcebergTypes.isInstant(type) ? StoredField.Form.INSTANT : StoredField.Form.LOCAL_TIMESTAMP;
            case FIXED -> StoredField.Form.FIXED;
            case UUID -> StoredField.Form.UUID;
            default -> StoredField.Form.PLAIN;
        };
        int length =
                type instanceof Types.FixedType fixed ? fixed.length() : form == StoredField.Form.UUID ? UUID_BYTES : 0;
        return new StoredField(field.name(), stored, field.fieldId(), field.isRequired(), form, length, parts);
    }

    /** A value that is not NULL, as Iceberg's library holds it. */
    static Object toLibrary(Type type, Value stored) {
        return switch (stored) {
            case Value.OfLong(long number)
            when type.typeId() == Type.TypeID.INTEGER || type.typeId() == Type.TypeID.DATE -> (int) number;
            case Value.OfLong(long number)
            when type.typeId() != Type.TypeID.BOOLEAN && type.typeId() != Type.TypeID.DECIMAL -> number;
            case Value.OfDouble(double number) when type.typeId() == Type.TypeID.FLOAT -> (float) number;
            case Value.OfBytes(ByteString bytes) when type.typeId() == Type.TypeID.STRING -> bytes.toStringUtf8();
            case Value.OfBytes(ByteString bytes)
            when type.typeId() == Type.TypeID.UUID -> UUIDUtil.convert(bytes.toByteArray());
            case Value.OfBytes(ByteString bytes) -> ByteBuffer.wrap(bytes.toByteArray());
            default -> requireNonNull(JavaValues.toJava(stored, IcebergTypes.toSql(type)));
        };
    }

    /** Iceberg's library would replace the bytes that are not UTF-8. */
    static boolean isBrokenText(Type type, Value stored) {
        return type.typeId() == Type.TypeID.STRING
                && stored instanceof Value.OfBytes(ByteString bytes)
                && !bytes.isValidUtf8();
    }

    FlatVector[] of(FlatVector[] columns) {
        BitSet all = new BitSet();
        all.set(0, columns[0].size());
        return fields(schema.asStruct(), List.of(columns), all).toArray(FlatVector[]::new);
    }

    private List<FlatVector> fields(Type.NestedType type, List<FlatVector> vectors, BitSet used) {
        return IntStream.range(0, vectors.size())
                .mapToObj(i -> convert(type.fields().get(i), vectors.get(i), used))
                .toList();
    }

    /** @param used the rows that no NULL around them hides. The others hold anything */
    private FlatVector convert(NestedField field, FlatVector vector, BitSet used) {
        BitSet present = withoutNulls(field, vector, used);
        Type type = field.type();
        return switch (type.typeId()) {
            case STRUCT ->
                new StructVector(
                        fields(type.asStructType(), ((StructVector) vector).fields(), present),
                        vector.nulls(),
                        vector.size());
            case LIST, MAP -> collections(type.asNestedType(), (ListVector) vector, present);
            case TIMESTAMP -> timestamps(field, (WideVector) vector, present);
            case TIME -> parse(field, vector, present, SqlType.BIGINT, StoredValues::time);
            case UUID -> parse(field, vector, present, SqlType.BINARY, StoredValues::uuid);
            case FIXED -> checkLengths(field, (BytesVector) vector, present);
            default -> vector;
        };
    }

    private BitSet withoutNulls(NestedField field, FlatVector vector, BitSet used) {
        if (!vector.mayHaveNulls()) {
            return used;
        }
        BitSet present = (BitSet) used.clone();
        for (int row = 0; row < vector.size(); row++) {
            if (vector.isNull(row) && used.get(row)) {
                if (field.isRequired()) {
                    throw invalid(field, "is required, and cannot be NULL");
                }
                present.clear(row);
            }
        }
        return present;
    }

    private FlatVector collections(Type.NestedType type, ListVector lists, BitSet present) {
        BitSet used = new BitSet();
        present.stream().forEach(row -> used.set(lists.starts()[row], lists.starts()[row] + lists.lengths()[row]));
        FlatVector elements = lists.elements();
        return lists.withElements(
                type.isListType()
                        ? convert(type.fields().getFirst(), elements, used)
                        : new StructVector(
                                fields(type, ((StructVector) elements).fields(), used), null, elements.size()));
    }

    private FlatVector timestamps(NestedField field, WideVector shown, BitSet present) {
        boolean isShifted =
                IcebergTypes.isInstant(field.type()) && !zone.normalized().equals(ZoneOffset.UTC);
        long[] micros = new long[shown.size()];
        for (int row = present.nextSetBit(0); row >= 0; row = present.nextSetBit(row + 1)) {
            long second = isShifted ? toUtc(field, shown.highs()[row]) : shown.highs()[row];
            micros[row] = second * MICROS_PER_SECOND + shown.lows()[row] / NANOS_PER_MICRO;
        }
        return new LongVector(micros, shown.nulls(), micros.length);
    }

    private long toUtc(NestedField field, long second) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
        if (rewritesRows && zone.getRules().getValidOffsets(time).size() > 1) {
            throw invalid(
                    field,
                    "has the time %s, which is two instants in %s. SET TIMEZONE=UTC for this statement."
                            .formatted(time, zone));
        }
        return time.atZone(zone).toEpochSecond();
    }

    private FlatVector parse(
            NestedField field,
            FlatVector texts,
            BitSet present,
            SqlType type,
            Function<String, Optional<Value>> parser) {
        VectorBuilder parsed = VectorBuilder.of(type);
        for (int row = 0; row < texts.size(); row++) {
            if (present.get(row)) {
                String text = ((Value.OfBytes) texts.valueAt(row)).bytes().toStringUtf8();
                parsed.append(parser.apply(text)
                        .orElseThrow(() -> invalid(
                                field, "is of Iceberg's type %s, which '%.60s' is not".formatted(field.type(), text))));
            } else {
                parsed.append(Value.NULL);
            }
        }
        return parsed.build();
    }

    private static Optional<Value> time(String text) {
        try {
            return Optional.of(new Value.OfLong(LocalTime.parse(text).toNanoOfDay() / NANOS_PER_MICRO));
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }

    private static Optional<Value> uuid(String text) {
        return UUID_TEXT.matcher(text).matches()
                ? Optional.of(Value.ofBytes(UUIDUtil.convert(UUID.fromString(text)), 0, UUID_BYTES))
                : Optional.empty();
    }

    private FlatVector checkLengths(NestedField field, BytesVector values, BitSet present) {
        int length = ((Types.FixedType) field.type()).length();
        if (present.stream().anyMatch(row -> values.lengths()[row] != length)) {
            throw invalid(field, "holds only values of exactly %d bytes".formatted(length));
        }
        return values;
    }

    private NyalaException invalid(NestedField field, String problem) {
        return new NyalaException(
                ErrorCode.INVALID_VALUE, "column `%s` %s".formatted(schema.findColumnName(field.fieldId()), problem));
    }
}
