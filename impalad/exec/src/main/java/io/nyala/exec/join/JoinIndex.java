package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.KeyTable;
import io.nyala.exec.keys.PackedKeyTable;
import io.nyala.exec.pipeline.BatchSlicer;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The right side's rows, grouped by key. Those of key {@code k} are {@code rowsByKey[firstByKey[k]]} and on, up to
 * the next key's first.
 *
 * @param hasNullKey whether a row was left out because its key was NULL
 */
record JoinIndex(Batch rows, KeyTable keys, int[] firstByKey, int[] rowsByKey, boolean hasNullKey) {
    static JoinIndex of(Batch rows, List<PlanProto.JoinKey> joinKeys, MemoryAccount memory) {
        int[] matchable = matchableRows(rows, joinKeys, memory);
        FlatVector[] keyColumns = joinKeys.stream()
                .map(key -> keep((FlatVector) rows.column(key.getRight()), matchable, memory))
                .toArray(FlatVector[]::new);
        KeyTable keys = PackedKeyTable.tryFor(keyColumns, memory)
                .orElseGet(() -> KeyTable.of(
                        Arrays.stream(keyColumns).map(FlatVector::layout).toList(), memory));
        int[] ids = number(new Batch(keyColumns, matchable.length), keys, memory);

        int[] firstByKey = memory.grow(new int[0], keys.size() + 1L);
        for (int id : ids) {
            firstByKey[id]++;
        }
        for (int id = 1; id < firstByKey.length; id++) {
            firstByKey[id] += firstByKey[id - 1];
        }
        int[] rowsByKey = memory.grow(new int[0], ids.length);
        for (int i = ids.length - 1; i >= 0; i--) {
            rowsByKey[--firstByKey[ids[i]]] = matchable[i];
        }
        memory.release(2L * Integer.BYTES * ids.length);
        boolean hasNullKey = matchable.length < rows.size()
                && joinKeys.stream()
                        .anyMatch(key -> IntStream.range(0, rows.size()).anyMatch(rows.column(key.getRight())::isNull));
        return new JoinIndex(rows, keys, firstByKey, rowsByKey, hasNullKey);
    }

    /** Whether no two rows share a key. */
    boolean isUnique() {
        return keys.size() == rowsByKey.length;
    }

    /** A column's values in the rows that can match. */
    FlatVector matchableValues(int column, MemoryAccount memory) {
        return keep((FlatVector) rows.column(column), rowsByKey, memory);
    }

    /** The rows whose keys can equal something: by {@code =}, NULL and NaN do not. */
    private static int[] matchableRows(Batch rows, List<PlanProto.JoinKey> joinKeys, MemoryAccount memory) {
        int[] kept = Positions.range(memory.grow(new int[0], rows.size()), 0, rows.size());
        int count = kept.length;
        for (PlanProto.JoinKey key : joinKeys) {
            Vector column = rows.column(key.getRight());
            if (!key.getNullSafe() && (column.mayHaveNulls() || column instanceof DoubleVector)) {
                count = dropNullAndNaN(column, kept, count);
            }
        }
        memory.release((long) Integer.BYTES * (kept.length - count));
        return count == kept.length ? kept : Arrays.copyOf(kept, count);
    }

    private static int dropNullAndNaN(Vector column, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (!column.isNull(row)
                    && !(column instanceof DoubleVector doubles && Double.isNaN(doubles.values()[row]))) {
                rows[kept++] = row;
            }
        }
        return kept;
    }

    /** The given rows, in any order if they are all. */
    private static FlatVector keep(FlatVector column, int[] rows, MemoryAccount memory) {
        if (rows.length == column.size()) {
            return column;
        }
        FlatVector kept = new VectorSelector().selectFlat(column, rows, rows.length);
        memory.reserve(2L * Long.BYTES * rows.length);
        return kept;
    }

    private static int[] number(Batch keyColumns, KeyTable keys, MemoryAccount memory) {
        BatchSelector flattener = new BatchSelector(keyColumns.width());
        keys.expect(flattener.flatten(keyColumns), keyColumns.size());
        int[] ids = memory.grow(new int[0], keyColumns.size());
        int[] sliceIds = new int[Math.min(ids.length, Batch.DEFAULT_SIZE)];
        BatchSlicer slices = new BatchSlicer(keyColumns, Batch.DEFAULT_SIZE);
        int at = 0;
        for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
            keys.put(flattener.flatten(slice), slice.size(), sliceIds);
            System.arraycopy(sliceIds, 0, ids, at, slice.size());
            at += slice.size();
        }
        return ids;
    }
}
