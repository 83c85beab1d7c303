package io.nyala.exec.fragment;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.PlanNode;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SortTest {
    @Property(seed = "5", tries = 400)
    void equalsAComparisonSort(@ForAll long seed) {
        Random random = new Random(seed);
        List<SqlType> keys = Stream.generate(() -> RandomRows.TYPES.get(random.nextInt(4)))
                .limit(1 + random.nextInt(3))
                .toList();
        List<SqlType> types = Fragments.concat(keys, List.of(RandomRows.NESTED));
        List<List<Value>> rows = RandomRows.withNested(RandomRows.rows(
                random, keys, random.nextInt(600), random.nextBoolean() ? 8 : 5000, RandomRows.stride(random)));
        PlanProto.Sort.Builder sort = PlanProto.Sort.newBuilder();
        Comparator<List<Value>> order = (_, _) -> 0;
        for (int column : Fragments.upTo(keys.size())) {
            PlanProto.SortKey key = PlanProto.SortKey.newBuilder()
                    .setColumn(column)
                    .setDescending(random.nextBoolean())
                    .setNullsFirst(random.nextBoolean())
                    .build();
            sort.addKeys(key);
            order = order.thenComparing(row -> row.get(column).isNull() != key.getNullsFirst())
                    .thenComparing(
                            row -> row.get(column),
                            key.getDescending() ? Comparator.<Value>reverseOrder() : Comparator.<Value>naturalOrder());
        }
        int offset = random.nextInt(3) * random.nextInt(10);
        long count = random.nextBoolean() ? random.nextInt(40) : Long.MAX_VALUE;
        if (count < Long.MAX_VALUE) {
            sort.setLimit(offset + count);
        }
        Fragments fragments = new Fragments(random);
        PlanNode sorted = fragments
                .node(types, fragments.input(types, rows))
                .setSort(sort)
                .build();

        assertThat(fragments.run(fragments
                        .node(types, sorted)
                        .setLimit(PlanProto.Limit.newBuilder().setOffset(offset).setCount(count))))
                .isEqualTo(rows.stream().sorted(order).skip(offset).limit(count).toList());
    }
}
