package io.nyala.hbase.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import io.nyala.columns.Value;
import io.nyala.functions.ValueText;
import io.nyala.hbase.table.Encoding;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TextLayout;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Base64;

/** Spells a scalar as Hive does. */
record ValueEncoder(TextLayout layout) {
    /** The value is not NULL. */
    byte[] encode(Value value, Field field, Encoding encoding) {
        SqlType type = field.type();
        return switch (value) {
            case Value.OfList _, Value.OfStruct _ ->
                throw new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "cannot write column `%s`: Nyala puts no %s into one cell or row key of HBase"
                                .formatted(field.name(), type));
            case Value.OfBytes(ByteString bytes) ->
                string(type.kind() == TypeKind.CHAR ? unpadded(bytes) : bytes, field, encoding);
            case Value.OfLong(long number) when encoding == Encoding.FIXED -> Encoding.fixed(number, type);
            case Value.OfDouble(double number) when encoding == Encoding.FIXED -> Encoding.fixed(number, type);
            // Java's spelling reads back exactly, and Hive knows no other of NaN and the infinities.
            case Value.OfDouble(double number) ->
                unlikeNull(
                        (type.equals(SqlType.FLOAT) ? Float.toString((float) number) : Double.toString(number))
                                .getBytes(UTF_8),
                        field);
            default -> unlikeNull(ValueText.format(type, value).getBytes(UTF_8), field);
        };
    }

    private static ByteString unpadded(ByteString bytes) {
        int end = bytes.size();
        while (end > 0 && bytes.byteAt(end - 1) == ' ') {
            end--;
        }
        return bytes.substring(0, end);
    }

    private byte[] string(ByteString bytes, Field field, Encoding encoding) {
        if (encoding == Encoding.VERBATIM) {
            return bytes.toByteArray();
        } else if (field.type().equals(SqlType.BINARY) && layout.isBinaryInBase64()) {
            return unlikeNull(Base64.getEncoder().encode(bytes.toByteArray()), field);
        }
        return unlikeNull(layout.escape().map(escape -> escaped(bytes, escape)).orElseGet(bytes::toByteArray), field);
    }

    /** A cell holds one value, so nothing in it but the escape itself has a meaning. */
    private static byte[] escaped(ByteString bytes, byte escape) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte next : bytes.toByteArray()) {
            if (next == escape) {
                out.write(escape);
            }
            out.write(next);
        }
        return out.toByteArray();
    }

    private byte[] unlikeNull(byte[] text, Field field) {
        if (Arrays.equals(text, layout.nullMarker().getBytes(UTF_8))) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "column `%s` has a value that equals the table's NULL marker, '%s'"
                            .formatted(field.name(), layout.nullMarker()));
        }
        return text;
    }
}
