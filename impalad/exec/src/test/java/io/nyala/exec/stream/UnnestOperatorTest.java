package io.nyala.exec.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchBuilder;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Unnest.Element.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnnestOperatorTest {
    private static final int BATCH_SIZE = 5;
    private static final SqlType ARRAY = SqlType.array(SqlType.BIGINT);

    private final Random random = new Random(3);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void zipsAsNestedLoopsWouldInBatchesOfBoundedSize(boolean outer) {
        UnnestOperator operator = zipOfTwo(outer);
        List<List<Value>> expected = new ArrayList<>();
        List<List<Value>> actual = new ArrayList<>();
        for (int batch = 0; batch < 50; batch++) {
            BatchBuilder input = new BatchBuilder(List.of(ARRAY, ARRAY), MemoryAccount.UNCOUNTED);
            for (int row = random.nextInt(BATCH_SIZE); row >= 0; row--) {
                Value first = randomArray();
                Value second = randomArray();
                input.appendRow(List.of(first, second));
                int rows = Math.max(
                        outer ? 1 : 0,
                        Math.max(items(first).size(), items(second).size()));
                for (int i = 0; i < rows; i++) {
                    Value item = i < items(first).size() ? items(first).get(i) : Value.NULL;
                    expected.add(List.of(second, item, i < items(second).size() ? new Value.OfLong(i) : Value.NULL));
                }
            }
            operator.push(input.build());
            for (Batch output = operator.pull(); output != null; output = operator.pull()) {
                assertThat(output.size()).isBetween(1, BATCH_SIZE);
                for (int row = 0; row < output.size(); row++) {
                    actual.add(row(output, row));
                }
            }
        }
        assertThat(actual).isEqualTo(expected);
    }

    /** Puts out the second array, the item of the first, and the position in the second. */
    private static UnnestOperator zipOfTwo(boolean outer) {
        PlanProto.Unnest.Builder node =
                PlanProto.Unnest.newBuilder().setOuter(outer).addAllOutputs(List.of(1, 2, 3));
        node.addCollectionsBuilder().setType(ARRAY.toProto()).setColumn(0);
        node.addCollectionsBuilder().setType(ARRAY.toProto()).setColumn(1);
        node.addElementsBuilder().setCollection(0).setPart(Part.ITEM);
        node.addElementsBuilder().setCollection(1).setPart(Part.POS);
        return new UnnestOperator(
                node.build(),
                new OperatorContext(
                        0,
                        List.of(ARRAY, SqlType.BIGINT, SqlType.BIGINT),
                        PlanProto.ExecutionOptions.newBuilder()
                                .setBatchSize(BATCH_SIZE)
                                .build(),
                        1,
                        MemoryTracker.root("the test", MemoryTracker.UNLIMITED)));
    }

    private Value randomArray() {
        int length = random.nextInt(3) == 0 ? random.nextInt(4 * BATCH_SIZE) : 0;
        return random.nextInt(4) == 0
                ? Value.NULL
                : new Value.OfList(random.longs(length, 0, 9)
                        .mapToObj(item -> item == 0 ? Value.NULL : new Value.OfLong(item))
                        .toList());
    }

    private static List<Value> items(Value array) {
        return array instanceof Value.OfList(List<Value> elements) ? elements : List.of();
    }

    private static List<Value> row(Batch batch, int row) {
        return Stream.of(batch.columns()).map(column -> column.valueAt(row)).toList();
    }
}
