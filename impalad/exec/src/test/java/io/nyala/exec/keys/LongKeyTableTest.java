package io.nyala.exec.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LongKeyTableTest {
    /** Stretches of close keys between jumps make the table change form, in both directions. */
    @Property(seed = "11", tries = 60)
    void numbersKeysAsAMapDoes(@ForAll long seed) {
        Random random = new Random(seed);
        KeyTable table = KeyTable.of(List.of(Layout.LONG), MemoryAccount.UNCOUNTED);
        Map<Long, Integer> expected = new HashMap<>();
        long start = List.of(0L, Long.MIN_VALUE, Long.MAX_VALUE - 300_000).get(random.nextInt(3));
        for (int batch = 0; batch < 12; batch++) {
            long origin = start + random.nextInt(4) * 90_000L + (random.nextInt(30) == 0 ? random.nextLong() : 0);
            long[] keys = random.ints(2000, 0, 5000)
                    .mapToLong(offset -> origin + offset)
                    .toArray();
            FlatVector[] columns = {new LongVector(keys, null, keys.length)};
            int[] ids = new int[keys.length];

            table.newFinder().find(columns, keys.length, ids);
            assertThat(ids)
                    .isEqualTo(Arrays.stream(keys)
                            .mapToInt(key -> expected.getOrDefault(key, KeyTable.ABSENT))
                            .toArray());
            table.put(columns, keys.length, ids);
            assertThat(ids)
                    .isEqualTo(Arrays.stream(keys)
                            .mapToInt(key -> expected.computeIfAbsent(key, _ -> expected.size()))
                            .toArray());
        }
        assertThat(table.size()).isEqualTo(expected.size());
    }

    @Test
    void keysAtBothEndsOfALongDoNotHideThoseBetween() {
        KeyTable table = KeyTable.of(List.of(Layout.LONG), MemoryAccount.UNCOUNTED);
        long[][] batches = {{Long.MAX_VALUE - 10}, {Long.MAX_VALUE}, {Long.MIN_VALUE, 0, -1}};
        for (long[] keys : batches) {
            table.put(new FlatVector[] {new LongVector(keys, null, keys.length)}, keys.length, new int[keys.length]);
        }
        assertThat(table.size()).isEqualTo(5);
    }
}
