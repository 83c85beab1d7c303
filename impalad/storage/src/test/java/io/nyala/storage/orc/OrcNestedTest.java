package io.nyala.storage.orc;

import io.nyala.columns.Value;
import io.nyala.storage.scan.NestedRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcNestedTest {
    @TempDir
    Path directory;

    @Test
    void readsWhatOrcCoreWroteWhateverIsPrunedOrSkipped() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(31L * seed * seed + seed);
            NestedRows rows = NestedRows.random(random);
            OrcFile.WriterOptions options = options(rows)
                    .compress(random.nextBoolean() ? CompressionKind.NONE : CompressionKind.ZLIB)
                    .version(random.nextInt(4) == 0 ? OrcFile.Version.V_0_11 : OrcFile.Version.V_0_12)
                    .bufferSize(4096)
                    .enforceBufferSize()
                    .rowIndexStride(random.nextInt(4) == 0 ? 0 : 1000);
            rows.checkScans(write(rows, options, 3000 + random.nextInt(6000)).range(), random);
        }
    }

    @Test
    void longListsMakeShortBatches() throws IOException {
        NestedRows rows = NestedRows.skewed();
        rows.checkThatBatchesAreBounded(
                write(rows, options(rows), Integer.MAX_VALUE).range());
    }

    @Test
    void skipsByTheStatisticsOfAField() throws IOException {
        NestedRows rows = NestedRows.counting();
        rows.checkSkippingByAField(write(rows, options(rows), 1000).range());
    }

    @Test
    void damagedBytesEndInRowsOrACleanError() throws IOException {
        Random random = new Random(3);
        NestedRows rows = NestedRows.deep(random);
        OrcTestFile file = write(rows, options(rows).compress(CompressionKind.NONE), Integer.MAX_VALUE);
        rows.checkDamage(file.path(), OrcFormat.INSTANCE, random);
    }

    private static OrcFile.WriterOptions options(NestedRows rows) throws IOException {
        return OrcTestFile.options(
                "struct<id:bigint,c:" + rows.type().toString().toLowerCase(Locale.ROOT) + ">");
    }

    private OrcTestFile write(NestedRows rows, OrcFile.WriterOptions options, int stripeRows) throws IOException {
        List<Value> ids = LongStream.range(0, rows.values().size())
                .<Value>mapToObj(Value.OfLong::new)
                .toList();
        return OrcTestFile.write(directory, options, stripeRows, List.of(ids, rows.values()));
    }
}
