package io.nyala.storage.orc;

import io.nyala.micro.WithAndWithoutSimd;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;

@NullMarked
public class OrcDecoding extends WithAndWithoutSimd {
    private static final int DIRECT_OF_24_BITS = 1 << 6 | 23 << 1;
    private static final int REPEAT_OF_3_BYTES = 2 << 3;

    private final Buffers buffers = Buffers.unpooled();
    private final long[] values = new long[2 * ROWS];
    private final List<Bytes> longRuns = inputs(() -> {
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        for (int rows = 0; rows < ROWS; rows += RunDecoder.MAX_RUN_LENGTH) {
            addRun(runs, 3 * RunDecoder.MAX_RUN_LENGTH, DIRECT_OF_24_BITS | 1, 0xff);
        }
        return padded(runs);
    });
    private final List<Bytes> shortRuns = inputs(() -> {
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        for (int rows = 0, length; rows < ROWS; rows += length) {
            length = random.nextInt(IntegerV2Decoder.MIN_REPEATS, 8);
            if (random.nextBoolean()) {
                addRun(runs, 3, REPEAT_OF_3_BYTES | (length - IntegerV2Decoder.MIN_REPEATS));
            } else {
                addRun(runs, 3 * length, DIRECT_OF_24_BITS, length - 1);
            }
        }
        return padded(runs);
    });
    private final List<Bytes> varints = inputs(() -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int row = 0; row < ROWS; row++) {
            random.ints(random.nextInt(4), 0x80, 0x100).forEach(bytes::write);
            bytes.write(random.nextInt(0x80));
        }
        return padded(bytes);
    });

    @Benchmark
    public int integersInLongRuns() {
        return new IntegerV2Decoder(open(longRuns), true).decodeRuns(values, 0, ROWS, null, ROWS);
    }

    @Benchmark
    public int integersInShortRuns() {
        return new IntegerV2Decoder(open(shortRuns), true).decodeRuns(values, 0, ROWS, null, ROWS);
    }

    @Benchmark
    public boolean decimals() {
        VarintDecoder decoder = new VarintDecoder(open(varints));
        decoder.locate(ROWS);
        return decoder.decodeShort(null, ROWS, values);
    }

    private ChunkedStream open(List<Bytes> streams) {
        return new ChunkedStream(next(streams), new Compression(null, 0), buffers);
    }
}
