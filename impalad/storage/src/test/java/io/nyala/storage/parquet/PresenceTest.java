package io.nyala.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

class PresenceTest {
    @Property(seed = "9", tries = 200)
    void agreesWithTheLevelsThatParquetJavaWrote(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        double nullShare = List.of(0.001, 0.05, 0.5, 0.97).get(random.nextInt(4));
        int[] levels = random.doubles(12_000)
                .mapToInt(draw -> draw < nullShare ? 0 : 1)
                .toArray();
        RleDecoder decoder = new RleDecoder(encode(levels), 1);
        Presence presence = new Presence();
        for (int from = 0, count; from < levels.length; from += count) {
            count = Math.min(
                    levels.length - from,
                    List.of(1 + random.nextInt(130), Batch.DEFAULT_SIZE).get(random.nextInt(2)));
            int[] window = Arrays.copyOfRange(levels, from, from + count);
            assertThat(presence.read(decoder, count))
                    .isEqualTo(Arrays.stream(window).sum());

            boolean[] nulls = new boolean[count];
            presence.markNulls(count, nulls);
            assertThat(IntStream.range(0, count).map(row -> nulls[row] ? 0 : 1).toArray())
                    .isEqualTo(window);

            int[] rows = IntStream.range(0, count)
                    .filter(_ -> random.nextInt(20) == 0)
                    .toArray();
            int[] positions = new int[count];
            int found = presence.locate(rows, rows.length, nulls, positions);
            assertThat(Arrays.copyOf(positions, found))
                    .isEqualTo(Arrays.stream(rows)
                            .filter(row -> window[row] == 1)
                            .map(row -> Arrays.stream(window, 0, row).sum())
                            .toArray());
        }
    }

    private static Bytes encode(int[] levels) throws IOException {
        try (var encoder = new RunLengthBitPackingHybridEncoder(1, 64, 1 << 16, new HeapByteBufferAllocator())) {
            for (int level : levels) {
                encoder.writeInt(level);
            }
            ByteArrayOutputStream runs = new ByteArrayOutputStream();
            encoder.toBytes().writeAllTo(runs);
            return new Bytes(Arrays.copyOf(runs.toByteArray(), runs.size() + Buffers.PADDING), 0, runs.size());
        }
    }
}
