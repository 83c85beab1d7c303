package io.nyala.micro;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorHasher;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.KeyIndex;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.keys.NumberedKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Finding rows among a million keys: as a join does, as grouping does, and in the JDK's map. */
public class KeyLookup extends PerRow {
    private static final int KEYS = 1 << 20;

    public enum Keys {
        CLOSE_LONGS,
        SCATTERED_LONGS,
        STRINGS
    }

    @Param
    public Keys keys = Keys.CLOSE_LONGS;

    private final int[] ids = new int[ROWS];
    private final Map<Value, Integer> map = new HashMap<>();
    private List<FlatVector[]> probes = List.of();
    private KeyTable table = KeyTable.of(List.of(), MemoryAccount.UNCOUNTED);
    private KeyIndex.Finder index = table.newFinder();

    @Setup
    public void fill() {
        FlatVector[] all = column(IntStream.range(0, KEYS));
        IntStream.range(0, KEYS).forEach(row -> map.put(all[0].valueAt(row), row));
        index = NumberedKeys.of(all, KEYS, MemoryAccount.UNCOUNTED).index().newFinder();
        table = KeyTable.of(List.of(all[0].layout()), MemoryAccount.UNCOUNTED);
        table.put(all, KEYS, new int[KEYS]);
        probes = Stream.generate(() -> column(random.ints(ROWS, 0, KEYS)))
                .limit(KEYS / ROWS)
                .toList();
    }

    @Benchmark
    public int[] join() {
        index.find(next(probes), ROWS, ids);
        return ids;
    }

    @Benchmark
    public int[] grouping() {
        table.put(next(probes), ROWS, ids);
        return ids;
    }

    @Benchmark
    public int[] hashMap() {
        FlatVector probe = next(probes)[0];
        for (int row = 0; row < ROWS; row++) {
            ids[row] = map.getOrDefault(probe.valueAt(row), KeyIndex.ABSENT);
        }
        return ids;
    }

    private FlatVector[] column(IntStream numbers) {
        VectorBuilder column = VectorBuilder.of(keys == Keys.STRINGS ? Layout.BYTES : Layout.LONG);
        numbers.forEach(number -> column.append(
                switch (keys) {
                    case CLOSE_LONGS -> new Value.OfLong(4L * number);
                    case SCATTERED_LONGS -> new Value.OfLong(VectorHasher.hash(number));
                    case STRINGS -> Value.ofText("customer " + number);
                }));
        return new FlatVector[] {column.build()};
    }
}
