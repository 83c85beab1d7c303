package io.nyala.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.storage.io.Buffers;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A processor takes only one of the two ways, so both are called directly. */
class GroupUnpackerTest {
    private static final int COUNT = 21;

    @Test
    void bothWaysUnpackEveryWidth() {
        byte[] bytes = new byte[3 + COUNT * Long.BYTES + Buffers.PADDING];
        new Random(1).nextBytes(bytes);
        IntStream.concat(IntStream.rangeClosed(1, 56), IntStream.of(64)).forEach(width -> {
            long[] expected = IntStream.range(0, COUNT)
                    .mapToLong(i -> bitByBit(bytes, 3 * Byte.SIZE + i * width, width))
                    .map(Bits::unzigzag)
                    .toArray();
            long[] singly = new long[COUNT];
            long[] inGroups = new long[COUNT + 7];
            GroupUnpacker.unpackSingly(bytes, 3, width, 1, singly, 0, COUNT);
            GroupUnpacker.unpackGroups(bytes, 3, width, 1, inGroups, 0, COUNT);
            assertThat(singly).isEqualTo(expected);
            assertThat(inGroups).startsWith(expected);
        });
    }

    private static long bitByBit(byte[] bytes, int firstBit, int width) {
        long value = 0;
        for (int bit = firstBit; bit < firstBit + width; bit++) {
            value = value << 1 | ((bytes[bit / 8] >> (7 - bit % 8)) & 1);
        }
        return value;
    }
}
