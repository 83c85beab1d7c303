package io.nyala.exec.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NumberedKeysTest {
    @Property(seed = "5", tries = 300)
    void findsExactlyTheKeysThatItWasGiven(@ForAll long seed) {
        Random random = new Random(seed);
        int width = 1 + random.nextInt(3);
        long origin = List.of(0L, -40L, Long.MIN_VALUE, Long.MAX_VALUE - 64).get(random.nextInt(4));
        long stride = List.of(1L, 31L, 1L << 40).get(random.nextInt(3));
        Supplier<Long> value = () -> origin + random.nextInt(65) * stride;
        List<List<Long>> given = rows(1 + random.nextInt(200), width, value);
        List<List<Long>> sought = rows(500, width, () -> switch (random.nextInt(8)) {
            case 0 -> value.get() + (random.nextBoolean() ? 1 : -1);
            case 1 -> value.get() + Long.MIN_VALUE;
            default -> value.get();
        });
        sought.addAll(given);

        NumberedKeys numbered = NumberedKeys.of(columns(given), given.size(), MemoryAccount.UNCOUNTED);
        int[] found = new int[sought.size()];
        numbered.index().newFinder().find(columns(sought), found.length, found);

        int distinct = Set.copyOf(given).size();
        assertThat(numbered.index().size()).isEqualTo(distinct);
        assertThat(Arrays.stream(numbered.ids()).distinct().sorted().toArray())
                .isEqualTo(IntStream.range(0, distinct).toArray());
        assertThat(found)
                .isEqualTo(sought.stream()
                        .mapToInt(given::indexOf)
                        .map(row -> row < 0 ? KeyIndex.ABSENT : numbered.ids()[row])
                        .toArray());
    }

    private static List<List<Long>> rows(int count, int width, Supplier<Long> value) {
        return new ArrayList<>(
                Stream.generate(() -> Stream.generate(value).limit(width).toList())
                        .limit(count)
                        .toList());
    }

    private static FlatVector[] columns(List<List<Long>> rows) {
        return IntStream.range(0, rows.getFirst().size())
                .mapToObj(column -> new LongVector(
                        rows.stream().mapToLong(row -> row.get(column)).toArray(), null, rows.size()))
                .toArray(FlatVector[]::new);
    }
}
