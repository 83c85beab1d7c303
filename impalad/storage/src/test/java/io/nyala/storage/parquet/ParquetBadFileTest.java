package io.nyala.storage.parquet;

import static io.nyala.storage.parquet.TestScans.allOf;
import static io.nyala.storage.parquet.TestScans.rows;
import static io.nyala.storage.parquet.TestScans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.scan.ScanSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetBadFileTest {
    private static final ScanSpec BOTH = allOf(List.of(new Field("a", SqlType.BIGINT), new Field("b", SqlType.BIGINT)));

    @TempDir
    Path directory;

    /** Column {@code b} takes the second half of the file, in ten pages. */
    private DataFile writeTwoColumns() throws IOException {
        return TestFiles.write(
                directory.resolve("good"),
                "required int64 a; required int64 b;",
                10_000,
                (group, row) -> group.append("a", (long) row).append("b", (long) -row),
                builder -> builder.withPageRowCountLimit(1000));
    }

    private byte[] goodBytes() throws IOException {
        return Files.readAllBytes(directory.resolve("good"));
    }

    private DataFile save(String name, byte[] bytes) throws IOException {
        return TestFiles.listed(Files.write(directory.resolve(name), bytes));
    }

    @Test
    void aMissingOrChangedFileFailsEvenIfItsFooterIsCached() throws IOException {
        DataFile file = writeTwoColumns();
        Path path = directory.resolve("good");
        ScanSpec count = allOf(List.of());
        rows(scan(file, count));
        Files.setLastModifiedTime(path, FileTime.fromMillis(1000));
        assertThatThrownBy(() -> rows(scan(file, count))).hasMessageContainingAll("FILE_CHANGED", file.path());
        Files.write(path, new byte[20]);
        assertThatThrownBy(() -> rows(scan(file, count))).hasMessageContainingAll("FILE_CHANGED", "20 bytes");
        Files.delete(path);
        assertThatThrownBy(() -> rows(scan(file, count))).hasMessageContainingAll("FILE_NOT_FOUND", file.path());
    }

    @Test
    void anEmptyFileHasNoRowsAndATruncatedOneIsCorrupt() throws IOException {
        writeTwoColumns();
        byte[] bytes = goodBytes();
        assertThat(rows(scan(save("empty", new byte[0]), BOTH))).isEmpty();
        for (int length : new int[] {1, 4, 12, 13, bytes.length / 2, bytes.length - 1}) {
            DataFile cut = save("cut" + length, Arrays.copyOf(bytes, length));
            assertThatThrownBy(() -> rows(scan(cut, BOTH))).hasMessageContainingAll("CORRUPT_FILE", cut.path());
        }
    }

    @Test
    void aDamagedPageIsNoticedOnlyIfOneOfItsRowsIsWanted() throws IOException {
        writeTwoColumns();
        byte[] bytes = goodBytes();
        bytes[80_000 + 4 * 8000 + 4000] ^= 1;
        DataFile damaged = save("damaged", bytes);
        assertThatThrownBy(() -> rows(scan(damaged, BOTH)))
                .hasMessageContainingAll("CORRUPT_FILE", "column `b`", damaged.path(), "checksum");
        var otherPages = new TestScans.Filter(0, a -> ((Value.OfLong) a).value() / 1000 != 4);
        assertThat(rows(scan(damaged, BOTH), otherPages)).hasSize(9000);
    }

    /** Without checksums or compression, so that the damage reaches the decoders. */
    @Test
    void mutatedFilesGiveRowsOrAnErrorThatNamesThem() throws IOException {
        Random random = new Random(1);
        int failures = 0;
        for (int i = 0; i < Long.getLong("nyala.test.seeds", 20); i++) {
            Path path = directory.resolve("original" + i);
            RandomFile original = RandomFile.write(
                    path,
                    random,
                    150,
                    builder -> builder.withPageWriteChecksumEnabled(false)
                            .withCompressionCodec(CompressionCodecName.UNCOMPRESSED));
            for (int j = 0; j < 100; j++) {
                byte[] bytes = Files.readAllBytes(path);
                for (int k = random.nextInt(6); k >= 0; k--) {
                    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
                }
                failures += failsCleanly(save(i + "-" + j, bytes), original.fields()) ? 1 : 0;
            }
        }
        assertThat(failures).isGreaterThan(200);
    }

    private static boolean failsCleanly(DataFile file, List<Field> fields) {
        try (MemoryTracker memory = MemoryTracker.root("test", 16 << 20)) {
            assertThat(rows(scan(file, allOf(fields), memory)).size()).isLessThanOrEqualTo(150);
            return false;
        } catch (NyalaException e) {
            assertThat(e.code())
                    .as(e.getMessage())
                    .isIn(ErrorCode.CORRUPT_FILE, ErrorCode.SCHEMA_MISMATCH, ErrorCode.NOT_SUPPORTED);
            assertThat(e).hasMessageContaining(file.path());
            return true;
        }
    }
}
