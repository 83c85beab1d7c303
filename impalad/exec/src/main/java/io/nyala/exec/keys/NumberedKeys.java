package io.nyala.exec.keys;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.BatchSlicer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The index that suits some keys best, where all are known at once.
 *
 * @param ids the number of each row's key
 */
public record NumberedKeys(KeyIndex index, int[] ids) {
    /** Rows may share their keys, so a table makes room for no more than this before it has seen them. */
    private static final int MAX_EXPECTED_KEYS = 1 << 20;

    public static NumberedKeys of(FlatVector[] keys, int count, MemoryAccount memory) {
        Optional<KeyPacking> packing = KeyPacking.tryFor(keys);
        if (packing.isPresent()) {
            LongVector packed = packing.get().pack(keys, count, memory.grow(new long[0], count));
            NumberedKeys numbered = of(new FlatVector[] {packed}, count, memory);
            memory.release((long) Long.BYTES * count);
            return new NumberedKeys(packing.get().over(numbered.index), numbered.ids);
        }
        int[] ids = memory.grow(new int[0], count);
        Optional<RankedKeys> ranked = keys.length == 1 ? RankedKeys.tryFor(keys[0], memory) : Optional.empty();
        if (ranked.isPresent()) {
            ranked.get().find(keys, count, ids);
            return new NumberedKeys(ranked.get(), ids);
        }
        return new NumberedKeys(hash(new Batch(keys, count), ids, memory), ids);
    }

    private static KeyIndex hash(Batch keys, int[] ids, MemoryAccount memory) {
        List<Layout> layouts = Arrays.stream(keys.columns()).map(Vector::layout).toList();
        KeyTable table = KeyTable.of(layouts, Math.min(keys.size(), MAX_EXPECTED_KEYS), memory);
        BatchSelector flattener = new BatchSelector(keys.width());
        int[] sliceIds = new int[Math.min(ids.length, Batch.DEFAULT_SIZE)];
        BatchSlicer slices = new BatchSlicer(keys, Batch.DEFAULT_SIZE);
        int at = 0;
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            table.put(flattener.flatten(slice), slice.size(), sliceIds);
            System.arraycopy(sliceIds, 0, ids, at, slice.size());
            at += slice.size();
        }
        return table;
    }
}
