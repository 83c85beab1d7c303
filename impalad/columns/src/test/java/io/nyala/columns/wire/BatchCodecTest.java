package io.nyala.columns.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
    private static final List<SqlType> TYPES =
            List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.TIMESTAMP, SqlType.STRING);

    @Property(seed = "2", tries = 200)
    void selectedRowsComeBackEqual(@ForAll long seed) {
        Random random = new Random(seed);
        int shift = random.nextInt(64);
        BatchBuilder builder = new BatchBuilder(TYPES, MemoryAccount.UNCOUNTED);
        List<List<Value>> rows = new ArrayList<>();
        for (int i = random.nextInt(50); i >= 0; i--) {
            long number = random.nextLong() >> shift;
            rows.add(Stream.of(
                            new Value.OfLong(number),
                            new Value.OfDouble(number / 3.0),
                            new Value.OfWide(number, ~number),
                            Value.ofText("ü" + number))
                    .map(value -> random.nextInt(20) == 0 ? Value.NULL : value)
                    .toList());
            builder.appendRow(rows.getLast());
        }
        int[] chosen = random.ints(random.nextInt(30), 0, rows.size()).toArray();

        Batch decoded = BatchCodec.decode(
                BatchCodec.encode(new BatchSelector(TYPES.size()).select(builder.build(), chosen, chosen.length)));

        assertThat(IntStream.range(0, decoded.size())
                        .mapToObj(row -> Arrays.stream(decoded.columns())
                                .map(column -> column.valueAt(row))
                                .toList())
                        .toList())
                .isEqualTo(Arrays.stream(chosen).mapToObj(rows::get).toList());
    }

    @Test
    void rowsWithoutColumnsKeepTheirCount() {
        assertThat(BatchCodec.decode(BatchCodec.encode(new Batch(new Vector[0], 9)))
                        .size())
                .isEqualTo(9);
    }

    @Test
    void aCutBatchIsRefused() {
        byte[] whole = BatchCodec.encode(new Batch(new Vector[] {new LongVector(new long[100], null, 100)}, 100));
        assertThatThrownBy(() -> BatchCodec.decode(Arrays.copyOf(whole, whole.length - 1)))
                .hasMessageContaining("cut short");
    }

    @Test
    void aMessageCountsOnceHoweverManyColumnsShareIt() {
        Vector[] columns = new Vector[50];
        Arrays.fill(columns, ConstantVector.of(Layout.BYTES, Value.ofText("x".repeat(100)), 10));
        byte[] message = BatchCodec.encode(new Batch(columns, 10));
        assertThat(BatchCodec.decode(message).retainedBytes()).isBetween((long) message.length, 2L * message.length);
    }
}
