package io.nyala.storage.parquet;

import io.nyala.micro.WithAndWithoutSimd;
import io.nyala.storage.io.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;

@NullMarked
public class ParquetDecoding extends WithAndWithoutSimd {
    private static final int ID_WIDTH = 12;
    private static final int GROUPS_PER_RUN = 63;

    private final int[] ids = new int[ROWS];
    private final List<Bytes> pages = inputs(() -> {
        ByteArrayOutputStream runs = new ByteArrayOutputStream();
        for (int rows = 0; rows < ROWS; rows += GROUPS_PER_RUN * Byte.SIZE) {
            addRun(runs, GROUPS_PER_RUN * ID_WIDTH, GROUPS_PER_RUN << 1 | 1);
        }
        return padded(runs);
    });

    @Benchmark
    public int[] dictionaryIds() {
        new RleDecoder(next(pages), ID_WIDTH).read(ids, ROWS);
        return ids;
    }
}
