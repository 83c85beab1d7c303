package io.nyala.storage.orc;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.scan.ValueDomain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.orc.OrcFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcSkippingTest {
    private static final int ROWS = 20_000;
    private static final int STRIPE_ROWS = 5000;
    private static final int STRIDE = 1000;

    @TempDir
    Path directory;

    @Test
    void readsOnlyTheIndexEntryThatHoldsAValue() throws IOException {
        checkSkips("bigint", SqlType.BIGINT, Value.OfLong::new);
        checkSkips("double", SqlType.DOUBLE, row -> new Value.OfDouble(row / 4.0));
        checkSkips("string", SqlType.STRING, row -> Value.ofText("%06d".formatted(row)));
        checkSkips("decimal(10,3)", SqlType.decimal(10, 3), row -> new Value.OfLong(row * 50L));
        checkSkips("decimal(30,3)", SqlType.decimal(30, 3), row -> new Value.OfWide(row, 0));
        checkSkips("date", SqlType.DATE, Value.OfLong::new);
        checkSkips("timestamp", SqlType.TIMESTAMP, row -> new Value.OfWide(row * 60L, 999_999_999));
    }

    private void checkSkips(String orcType, SqlType type, IntFunction<Value> ascending) throws IOException {
        List<Value> values = IntStream.range(0, ROWS).mapToObj(ascending).toList();
        OrcTestFile.Result result = scan(orcType, type, values, ValueDomain.equalTo(values.get(12_345)));
        assertThat(result.columns().getFirst()).as(orcType).isEqualTo(values.subList(12_000, 13_000));
        assertThat(result.counters())
                .containsEntry("RowGroupsRead", 1L)
                .containsEntry("RowGroupsSkipped", 3L)
                .containsEntry("RowsRead", (long) STRIDE);
    }

    @Test
    void skipsByNulls() throws IOException {
        List<Value> values = new ArrayList<>(Collections.nCopies(ROWS, Value.NULL));
        values.set(7000, Value.TRUE);
        assertThat(scan("boolean", SqlType.BOOLEAN, values, ValueDomain.NOT_NULL)
                        .columns()
                        .getFirst())
                .isEqualTo(values.subList(7000, 8000));
        values.replaceAll(value -> value.isNull() ? Value.FALSE : Value.NULL);
        assertThat(scan("boolean", SqlType.BOOLEAN, values, ValueDomain.ONLY_NULL)
                        .columns()
                        .getFirst())
                .isEqualTo(values.subList(7000, 8000));
    }

    @Test
    void findsAValueThatANanHidesFromTheBounds() throws IOException {
        List<Value> values = new ArrayList<>(Collections.nCopies(STRIPE_ROWS, new Value.OfDouble(1)));
        values.set(STRIDE, new Value.OfDouble(Double.NaN));
        values.set(STRIDE + 1, new Value.OfDouble(7));
        checkFinds("double", SqlType.DOUBLE, values, STRIDE + 1);
    }

    @Test
    void findsStringsThatTheBoundsCannotHold() throws IOException {
        List<Value> longText = List.of(Value.ofText("a".repeat(2000)), Value.ofText("z".repeat(2000)));
        checkFinds("string", SqlType.STRING, longText, 0);
        checkFinds("string", SqlType.STRING, longText, 1);
        List<Value> notUtf8 =
                List.of(Value.ofBytes(new byte[] {(byte) 0x80}, 0, 1), Value.ofBytes(new byte[] {-1}, 0, 1));
        checkFinds("string", SqlType.STRING, notUtf8, 0);
        checkFinds("string", SqlType.STRING, notUtf8, 1);
    }

    private void checkFinds(String orcType, SqlType type, List<Value> values, int row) throws IOException {
        assertThat(scan(orcType, type, values, ValueDomain.equalTo(values.get(row)))
                        .columns()
                        .getFirst())
                .contains(values.get(row));
    }

    private OrcTestFile.Result scan(String orcType, SqlType type, List<Value> values, ValueDomain domain)
            throws IOException {
        OrcFile.WriterOptions options =
                OrcTestFile.options("struct<c:" + orcType + ">").rowIndexStride(STRIDE);
        return OrcTestFile.write(directory, options, STRIPE_ROWS, List.of(values))
                .scan(List.of(new Field("c", type)), domain, ReadOptions.DEFAULT);
    }
}
