package io.nyala.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.wire.BatchCodec;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NestedVectorTest {
    private static final List<SqlType> SCALARS =
            List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.TIMESTAMP, SqlType.STRING);

    @Property(seed = "5", tries = 300)
    void rowsSurviveSelectingCopyingAndTheWire(@ForAll long seed) {
        Random random = new Random(seed);
        SqlType type = type(random, 3);
        List<Value> values = Stream.generate(() -> value(type, random))
                .limit(1 + random.nextInt(20))
                .toList();
        VectorBuilder builder = VectorBuilder.of(type);
        values.forEach(builder::append);
        FlatVector flat = builder.build();
        int[] rows = random.ints(random.nextInt(30), 0, values.size()).toArray();
        List<Value> chosen = Arrays.stream(rows).mapToObj(values::get).toList();

        Vector selected = new VectorSelector().select(flat, rows, rows.length);
        Vector coded = new DictionaryVector(flat, rows, rows.length);
        Vector constant = ConstantVector.of(type, values.getFirst(), 3);
        VectorBuilder all = VectorBuilder.like(coded, MemoryAccount.UNCOUNTED);
        all.append(flat);
        all.clear();
        all.append(selected);
        all.append(constant);
        all.appendRows(flat, rows, 0, rows.length);
        List<Value> expected = new ArrayList<>(chosen);
        expected.addAll(Collections.nCopies(3, values.getFirst()));
        expected.addAll(chosen);

        assertThat(valuesOf(all.build())).isEqualTo(expected);
        assertThat(valuesOf(overTheWire(selected))).isEqualTo(chosen);
        assertThat(valuesOf(overTheWire(coded))).isEqualTo(chosen);
        assertThat(CopySize.of(coded)).isEqualTo(CopySize.of(VectorBuilder.copyOf(selected)));
        assertThat(Value.fromProto(values.getFirst().toProto())).isEqualTo(values.getFirst());
    }

    @Test
    void whatLiesUnderANullIsNeitherSeenNorCopied() {
        LongVector numbers = new LongVector(new long[] {1, 2, 3}, new boolean[] {false, false, true}, 3);
        boolean[] firstIsNull = {true, false, false};
        ListVector lists = new ListVector(numbers, new int[] {0, 1, 0}, new int[] {3, 1, 0}, firstIsNull, 3);

        assertThat(((ListVector) VectorBuilder.copyOf(lists)).elements().size()).isEqualTo(1);
        assertThat(valuesOf(new StructVector(List.of(numbers), firstIsNull, 3).field(0)))
                .containsExactly(Value.NULL, new Value.OfLong(2), Value.NULL);
    }

    @Test
    void elementsAreReservedBeforeTheyAreCopied() {
        MemoryAccount small = new MemoryAccount() {
            @Override
            public void reserve(long bytes) {
                if (bytes > 1000) {
                    throw new IllegalStateException("too much");
                }
            }

            @Override
            public void release(long bytes) {}
        };
        ListVector one = new ListVector(new LongVector(new long[500], null, 500), new int[1], new int[] {500}, null, 1);

        assertThatThrownBy(() -> VectorBuilder.like(one, small).append(one)).hasMessage("too much");
    }

    private static Vector overTheWire(Vector vector) {
        return BatchCodec.decode(BatchCodec.encode(new Batch(new Vector[] {vector}, vector.size())))
                .column(0);
    }

    private static List<Value> valuesOf(Vector vector) {
        return IntStream.range(0, vector.size()).mapToObj(vector::valueAt).toList();
    }

    private static SqlType type(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
            case 1, 2 -> SqlType.array(type(random, depth - 1));
            case 3 -> SqlType.map(type(random, 0), type(random, depth - 1));
            default ->
                SqlType.struct(IntStream.range(0, random.nextInt(4))
                        .mapToObj(i -> new Field("f" + i, type(random, depth - 1)))
                        .toList());
        };
    }

    private static Value value(SqlType type, Random random) {
        if (random.nextInt(6) == 0) {
            return Value.NULL;
        }
        long number = random.nextLong() >> random.nextInt(64);
        return switch (Layout.of(type)) {
            case LONG -> new Value.OfLong(number);
            case DOUBLE -> new Value.OfDouble(number / 3.0);
            case WIDE -> new Value.OfWide(number, ~number);
            case BYTES -> Value.ofText("ü" + number);
            case LIST ->
                new Value.OfList(Stream.generate(() -> value(type.elementType(), random))
                        .limit(random.nextInt(4))
                        .toList());
            case STRUCT ->
                new Value.OfStruct(type.fields().stream()
                        .map(field -> value(field.type(), random))
                        .toList());
        };
    }
}
