package io.nyala.iceberg;

import com.google.protobuf.ByteString;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/** The records of this package as the bytes of a {@code detail} or a receipt, which are JSON. */
public final class Details {
    private Details() {}

    public static ByteString encode(Record detail) {
        try {
            return ByteString.copyFrom(JsonUtil.mapper().writeValueAsBytes(detail));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T extends Record> T decode(ByteString bytes, Class<T> type) {
        try {
            return JsonUtil.mapper().readValue(bytes.toByteArray(), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A value in Iceberg's own binary form. */
    public static byte @Nullable [] bytesOf(Type type, @Nullable Object value) {
        return value == null ? null : ByteBuffers.toByteArray(Conversions.toByteBuffer(type, value));
    }

    public static @Nullable Object valueOf(Type type, byte @Nullable [] bytes) {
        if (bytes != null && bytes.length == Double.BYTES && type.typeId() == Type.TypeID.FLOAT) {
            // An earlier snapshot is read in the type that its column had before it was widened.
            Double widened = Conversions.fromByteBuffer(Types.DoubleType.get(), ByteBuffer.wrap(bytes));
            return widened.floatValue();
        }
        Object value = bytes == null ? null : Conversions.fromByteBuffer(type, ByteBuffer.wrap(bytes));
        return value instanceof CharSequence text ? text.toString() : value;
    }
}
