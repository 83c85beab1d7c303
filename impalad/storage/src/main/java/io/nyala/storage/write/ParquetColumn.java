package io.nyala.storage.write;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntConsumer;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** One column as Parquet holds it, in the physical types that every version of Hive and Impala reads. */
final class ParquetColumn {
    private static final int INT96_BYTES = 12;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    // The definition levels of an optional column.
    private static final int ABSENT = 0;
    private static final int PRESENT = 1;

    private final String name;
    private final SqlType type;
    private final int decimalBytes;
    private final byte[] scratch = new byte[BigEndian.WIDE_BYTES];
    private final ByteBuffer littleEndian = ByteBuffer.wrap(scratch).order(ByteOrder.LITTLE_ENDIAN);

    ParquetColumn(Field field) {
        name = field.name();
        type = field.type();
        decimalBytes = type.isDecimal() ? BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1 : 0;
    }

    Type declaration() {
        var builder = switch (type.kind()) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case TINYINT -> Types.optional(PrimitiveTypeName.INT32).as(intType(Byte.SIZE));
            case SMALLINT -> Types.optional(PrimitiveTypeName.INT32).as(intType(Short.SIZE));
            case INT -> Types.optional(PrimitiveTypeName.INT32);
            case BIGINT -> Types.optional(PrimitiveTypeName.INT64);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case DECIMAL ->
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(decimalBytes)
                        .as(decimalType(type.scale(), type.precision()));
            case STRING, VARCHAR, CHAR ->
                Types.optional(PrimitiveTypeName.BINARY).as(stringType());
            case BINARY -> Types.optional(PrimitiveTypeName.BINARY);
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(dateType());
            case TIMESTAMP -> Types.optional(PrimitiveTypeName.INT96);
            default -> throw new IllegalArgumentException("cannot write a column of type " + type);
        };
        return builder.named(name);
    }

    void write(FlatVector vector, int from, int to, ColumnWriter out) {
        IntConsumer values = switch (vector) {
            case LongVector longs -> ofLongs(longs.values(), out);
            case DoubleVector doubles
            when type.equals(SqlType.FLOAT) -> row -> out.write((float) doubles.values()[row], 0, PRESENT);
            case DoubleVector doubles -> row -> out.write(doubles.values()[row], 0, PRESENT);
            case WideVector wide
            when type.isDecimal() -> row -> out.write(decimal(wide.highs()[row], wide.lows()[row]), 0, PRESENT);
            case WideVector wide -> row -> out.write(timestamp(wide.highs()[row], wide.lows()[row]), 0, PRESENT);
            case BytesVector bytes -> row -> out.write(string(bytes, row), 0, PRESENT);
            default -> throw new IllegalArgumentException("cannot write a column of type " + type);
        };
        boolean[] nulls = vector.nulls();
        for (int row = from; row < to; row++) {
            if (nulls != null && nulls[row]) {
                out.writeNull(0, ABSENT);
            } else {
                values.accept(row);
            }
        }
    }

    private IntConsumer ofLongs(long[] values, ColumnWriter out) {
        return switch (type.kind()) {
            case BOOLEAN -> row -> out.write(values[row] != 0, 0, PRESENT);
            case BIGINT -> row -> out.write(values[row], 0, PRESENT);
            case DECIMAL -> row -> out.write(decimal(values[row] >> (Long.SIZE - 1), values[row]), 0, PRESENT);
            default -> row -> out.write((int) values[row], 0, PRESENT);
        };
    }

    private Binary decimal(long high, long low) {
        BigEndian.putWide(high, low, scratch);
        return Binary.fromReusedByteArray(scratch, scratch.length - decimalBytes, decimalBytes);
    }

    private Binary timestamp(long seconds, long nanos) {
        littleEndian.putLong(0, Math.floorMod(seconds, SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos);
        littleEndian.putInt(Long.BYTES, (int) Math.floorDiv(seconds, SECONDS_PER_DAY) + JULIAN_DAY_OF_1970);
        return Binary.fromReusedByteArray(scratch, 0, INT96_BYTES);
    }

    private Binary string(BytesVector bytes, int row) {
        int start = bytes.starts()[row];
        int length = bytes.lengths()[row];
        return Binary.fromReusedByteArray(
                bytes.data(),
                start,
                type.kind() == TypeKind.CHAR ? FileEncoder.unpaddedLength(bytes.data(), start, length) : length);
    }
}
