package io.nyala.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CollectTest {
    private static final int GROUPS = 7;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mergedHalvesHoldWhatAListOrASetWould(boolean distinct) {
        Random random = new Random(5);
        List<List<Value>> expected =
                Stream.<List<Value>>generate(ArrayList::new).limit(GROUPS).toList();
        Collect total = new Collect(SqlType.STRING, distinct, MemoryAccount.UNCOUNTED);
        for (int half = 0; half < 2; half++) {
            Collect partial = new Collect(SqlType.STRING, distinct, MemoryAccount.UNCOUNTED);
            for (int batch = 0; batch < 20; batch++) {
                // The last group never has a row.
                int[] groups =
                        random.ints(1 + random.nextInt(100), 0, GROUPS - 1).toArray();
                VectorBuilder values = VectorBuilder.of(SqlType.STRING);
                for (int group : groups) {
                    Value value = random.nextInt(9) == 0 ? Value.NULL : Value.ofText("v" + random.nextInt(200));
                    values.append(value);
                    if (!value.isNull() && !(distinct && expected.get(group).contains(value))) {
                        expected.get(group).add(value);
                    }
                }
                partial.add(new Groups(groups, groups.length, GROUPS), new FlatVector[] {values.build()});
            }
            total.merge(new Groups(IntStream.range(0, GROUPS).toArray(), GROUPS, GROUPS), partial.states(GROUPS));
        }
        FlatVector results = total.results(GROUPS);
        for (int group = 0; group < GROUPS; group++) {
            assertThat(results.valueAt(group)).isEqualTo(new Value.OfList(expected.get(group)));
        }
    }
}
