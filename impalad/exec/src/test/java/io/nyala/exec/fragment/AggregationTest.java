package io.nyala.exec.fragment;

import static io.nyala.exec.fragment.Fragments.concat;
import static io.nyala.exec.fragment.Fragments.counted;
import static io.nyala.exec.fragment.Fragments.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Aggregate;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Grouping against a map of lists. The input has its keys, and then a BIGINT and a STRING. */
class AggregationTest {
    private static final List<SqlType> RESULTS = List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.STRING);

    @Property(seed = "3", tries = 300)
    void equalsAMap(@ForAll long seed) {
        Random random = new Random(seed);
        List<SqlType> keys = RandomRows.types(random, random.nextInt(4));
        List<SqlType> types = concat(keys, List.of(SqlType.BIGINT, SqlType.STRING));
        int distinct = List.of(3, 40, 100_000).get(random.nextInt(3));
        check(
                random,
                keys,
                RandomRows.rows(
                        random, types, random.nextInt(5) * random.nextInt(200), distinct, RandomRows.stride(random)),
                random.nextBoolean());
    }

    @Test
    void partialStepGivesUpOnDistinctKeysAndStaysRight() {
        List<List<Value>> rows = LongStream.range(0, 560_000)
                .mapToObj(i -> List.<Value>of(new Value.OfLong(i % 550_000), new Value.OfLong(i), Value.NULL))
                .toList();
        // This seed runs on one thread, in full batches.
        check(new Random(2), List.of(SqlType.BIGINT), rows, true);
    }

    @Test
    void groupsThatWereSetAsideAndComeBackAreMerged() {
        List<List<Value>> rows = LongStream.range(0, 330_000)
                .map(i -> i / 2 % 140_000)
                .mapToObj(key -> List.of(
                        key % 1000 == 0 ? Value.NULL : Value.ofText("key " + key),
                        new Value.OfLong(key),
                        Value.ofText("k" + key % 7)))
                .toList();
        check(new Random(2), List.of(SqlType.STRING), rows, false);
    }

    @Test
    void failsAloneOverItsMemoryLimit() {
        Random random = new Random(1);
        Fragments fragments = new Fragments(random, 100_000);
        List<SqlType> types = List.of(SqlType.STRING);
        PlanNode input = fragments.input(types, RandomRows.rows(random, types, 50_000, 1_000_000, 1));

        assertThatThrownBy(() -> fragments.run(fragments
                        .node(types, input)
                        .setAggregate(Aggregate.newBuilder().addKeys(0))))
                .hasMessageContainingAll("MEMORY_LIMIT_EXCEEDED", "an aggregation");
    }

    private static void check(Random random, List<SqlType> keys, List<List<Value>> rows, boolean twoPhases) {
        int width = keys.size();
        Fragments fragments = new Fragments(random);
        PlanNode input = fragments.input(concat(keys, List.of(SqlType.BIGINT, SqlType.STRING)), rows);
        Aggregate last = aggregate(Aggregate.Step.SINGLE, width);
        if (twoPhases) {
            input = fragments
                    .node(concat(keys, RESULTS), input)
                    .setAggregate(aggregate(Aggregate.Step.PARTIAL, width))
                    .build();
            last = aggregate(Aggregate.Step.FINAL, width);
        }

        Map<List<Value>, List<List<Value>>> groups =
                new HashMap<>(width == 0 ? Map.of(List.of(), new ArrayList<>()) : Map.of());
        rows.forEach(row -> groups.computeIfAbsent(row.subList(0, width), _ -> new ArrayList<>())
                .add(row));
        List<List<Value>> expected = groups.entrySet().stream()
                .map(group -> concat(group.getKey(), results(group.getValue(), width)))
                .toList();
        assertThat(counted(fragments.run(
                        fragments.node(concat(keys, RESULTS), input).setAggregate(last))))
                .isEqualTo(counted(expected));
    }

    private static Aggregate aggregate(Aggregate.Step step, int width) {
        int shift = step == Aggregate.Step.FINAL ? 1 : 0;
        Aggregate.Builder aggregate = Aggregate.newBuilder().setStep(step).addAllKeys(upTo(width));
        aggregate.addCallsBuilder().setFunction("count").addAllInputs(Collections.nCopies(shift, width));
        aggregate
                .addCallsBuilder()
                .setFunction("sum")
                .addArgumentTypes(SqlType.BIGINT.toProto())
                .addInputs(width + shift);
        aggregate
                .addCallsBuilder()
                .setFunction("max")
                .addArgumentTypes(SqlType.STRING.toProto())
                .addInputs(width + shift + 1);
        return aggregate.build();
    }

    private static List<Value> results(List<List<Value>> rows, int width) {
        Value sum = rows.stream()
                .map(row -> row.get(width))
                .filter(value -> !value.isNull())
                .reduce((a, b) -> new Value.OfLong(((Value.OfLong) a).value() + ((Value.OfLong) b).value()))
                .orElse(Value.NULL);
        Value max = rows.stream()
                .map(row -> row.get(width + 1))
                .filter(value -> !value.isNull())
                .max(Comparator.naturalOrder())
                .orElse(Value.NULL);
        return List.of(new Value.OfLong(rows.size()), sum, max);
    }
}
