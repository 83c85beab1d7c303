package io.nyala.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.FileInput;
import io.nyala.storage.scan.ValueDomain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcBadFileTest {
    @TempDir
    Path directory;

    @Test
    void aFileThatIsCutShortIsCorrupt() throws IOException {
        byte[] whole = Files.readAllBytes(sample(CompressionKind.ZSTD).path());
        for (int length = 1; length < whole.length; length += 97) {
            OrcTestFile cut = copy(Arrays.copyOf(whole, length));
            assertThatThrownBy(() -> cut.scan("big", SqlType.BIGINT))
                    .hasMessageStartingWith("CORRUPT_FILE")
                    .hasMessageContaining(cut.path().toString());
        }
    }

    @Test
    void damagedBytesEndInRowsOrACleanError() throws IOException {
        Random random = new Random(1);
        int failures = 0;
        for (CompressionKind codec : List.of(CompressionKind.NONE, CompressionKind.ZSTD)) {
            OrcTestFile sample = sample(codec);
            List<Field> fields = readableFields(sample);
            for (int i = 0; i < 300; i++) {
                byte[] bytes = Files.readAllBytes(sample.path());
                int reach = random.nextBoolean() ? bytes.length : 1500;
                for (int hits = random.nextInt(1, 6); hits > 0; hits--) {
                    bytes[bytes.length - 1 - random.nextInt(reach)] = (byte) random.nextInt();
                }
                failures += failsCleanly(copy(bytes), fields) ? 1 : 0;
            }
        }
        assertThat(failures).isGreaterThan(100);
    }

    private static boolean failsCleanly(OrcTestFile file, List<Field> fields) throws IOException {
        try {
            file.scan(fields, ValueDomain.equalTo(Value.TRUE), ReadOptions.DEFAULT);
            return false;
        } catch (NyalaException e) {
            assertThat(e.code())
                    .as(e.getMessage())
                    .isIn(ErrorCode.CORRUPT_FILE, ErrorCode.SCHEMA_MISMATCH, ErrorCode.NOT_SUPPORTED);
            assertThat(e).hasMessageContaining(file.path().toString());
            return true;
        }
    }

    @Test
    void refusesFilesOfFullAcidTables() throws IOException {
        String schema = "struct<operation:int,originalTransaction:bigint,bucket:int,rowId:bigint,"
                + "currentTransaction:bigint,row:struct<a:int>>";
        OrcTestFile file = OrcTestFile.write(
                directory, OrcTestFile.options(schema), 10, Collections.nCopies(6, List.of(Value.NULL)));
        assertThatThrownBy(() -> file.scan("a", SqlType.INT))
                .hasMessageStartingWith("NOT_SUPPORTED")
                .hasMessageContaining("full ACID");
    }

    @Test
    void namesANestedColumnThatIsReadAsANumber() throws IOException {
        OrcTestFile file = sample(CompressionKind.NONE);
        assertThatThrownBy(() -> file.scan("nested", SqlType.INT))
                .hasMessageStartingWith("SCHEMA_MISMATCH")
                .hasMessageContaining("`nested` is ARRAY<STRUCT<a:INT>>");
    }

    private OrcTestFile sample(CompressionKind codec) throws IOException {
        OrcFile.WriterOptions options = OrcTestFile.options(RandomColumns.SCHEMA)
                .compress(codec)
                .bufferSize(1024)
                .enforceBufferSize();
        return OrcTestFile.write(directory, options, Integer.MAX_VALUE, new RandomColumns(7).columns(600));
    }

    private static List<Field> readableFields(OrcTestFile file) throws IOException {
        try (FileInput input = file.open()) {
            return OrcFormat.INSTANCE.readFooter(input).columns().stream()
                    .flatMap(column -> Stream.ofNullable(column.type()).map(type -> new Field(column.name(), type)))
                    .toList();
        }
    }

    private OrcTestFile copy(byte[] bytes) throws IOException {
        return new OrcTestFile(Files.write(Files.createTempFile(directory, "damaged", ".orc"), bytes));
    }
}
