package io.nyala.storage.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.storage.io.Buffers;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitUnpackerTest {
    @Test
    void agreesWithReadingBitByBitAtEveryWidth() {
        Random random = new Random(1);
        for (int width = 0; width <= Long.SIZE; width++) {
            int count = 50 + random.nextInt(50);
            byte[] source = new byte[3 + Math.ceilDiv(count * width, 8) + Buffers.PADDING];
            random.nextBytes(source);
            BitSet bits = BitSet.valueOf(source);
            long[] expected = new long[count + 2];
            for (int bit = 0; bit < count * width; bit++) {
                expected[1 + bit / width] |= (bits.get(3 * 8 + bit) ? 1L : 0L) << (bit % width);
            }
            long[] longs = new long[count + 2];
            BitUnpacker.unpack(source, 3, width, longs, 1, count);
            assertThat(longs).as("width %d", width).isEqualTo(expected);
            if (width <= Integer.SIZE) {
                int[] ints = new int[count + 2];
                BitUnpacker.unpack(source, 3, width, ints, 1, count);
                assertThat(Arrays.stream(ints)
                                .mapToLong(Integer::toUnsignedLong)
                                .toArray())
                        .isEqualTo(expected);
            }
        }
    }
}
