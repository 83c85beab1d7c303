package io.nyala.storage.write.parquet;

import com.google.protobuf.ByteString;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One end of the range of some values.
 *
 * @param isExact whether it is one of them
 */
record Bound(Value value, boolean isExact) {
    static final int MAX_STRING_BYTES = 64;

    /** A long string is cut between characters, since readers refuse a bound of text that is not UTF-8. */
    static Bound below(Value least) {
        if (!(least instanceof Value.OfBytes(ByteString bytes)) || bytes.size() <= MAX_STRING_BYTES) {
            return new Bound(least, true);
        }
        int end = MAX_STRING_BYTES;
        while (end > 0 && continuesCharacter(bytes.byteAt(end))) {
            end--;
        }
        return new Bound(Value.ofBytes(bytes.substring(0, end).toByteArray(), 0, end), false);
    }

    /** A long string is cut after a character that can be raised. Nothing if it starts with none. */
    static @Nullable Bound above(Value greatest) {
        if (!(greatest instanceof Value.OfBytes(ByteString bytes)) || bytes.size() <= MAX_STRING_BYTES) {
            return new Bound(greatest, true);
        }
        for (int end = MAX_STRING_BYTES; end > 0; end--) {
            byte last = bytes.byteAt(end - 1);
            boolean canRise = last >= 0 ? last != Byte.MAX_VALUE : continuesCharacter((byte) (last + 1));
            if (canRise && !continuesCharacter(bytes.byteAt(end))) {
                byte[] prefix = bytes.substring(0, end).toByteArray();
                prefix[end - 1]++;
                return new Bound(Value.ofBytes(prefix, 0, end), false);
            }
        }
        return null;
    }

    private static boolean continuesCharacter(byte value) {
        return (value & 0xC0) == 0x80;
    }

    int compareTo(Bound other) {
        return value.compareTo(other.value);
    }

    /** As statistics spell it. A zero stands for both, so the format wants its sign to point outwards. */
    ByteBuffer encode(Leaf leaf, boolean isMax) {
        if (value instanceof Value.OfBytes(ByteString bytes)) {
            return ByteBuffer.wrap(bytes.toByteArray());
        }
        VectorBuilder one = VectorBuilder.of(leaf.type());
        one.append(
                value instanceof Value.OfDouble(double number) && number == 0
                        ? new Value.OfDouble(isMax ? 0.0 : -0.0)
                        : value);
        PageBuffer plain = new PageBuffer(MemoryAccount.UNCOUNTED);
        leaf.physical().writePlain(one.build(), plain);
        return ByteBuffer.wrap(Arrays.copyOf(plain.data(), plain.size()));
    }
}
