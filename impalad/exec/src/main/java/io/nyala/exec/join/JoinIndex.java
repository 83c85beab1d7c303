package io.nyala.exec.join;

import io.nyala.columns.Batch;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.keys.KeyIndex;
import io.nyala.exec.keys.NumberedKeys;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The right side's rows, grouped by key. Those of key {@code k} are in {@code rowsByKey}, from {@link #firstOf} it up to
 * the next key's first.
 *
 * @param firstByKey nothing if no two rows share a key
 */
record JoinIndex(Batch rows, KeyIndex keys, int @Nullable [] firstByKey, int[] rowsByKey) {
    static JoinIndex of(Batch rows, List<PlanProto.JoinKey> joinKeys, MemoryAccount memory) {
        int[] matchable = matchableRows(rows, joinKeys, memory);
        FlatVector[] keyColumns =
                joinKeys.stream().map(key -> keep(rows, key, matchable, memory)).toArray(FlatVector[]::new);
        int count = matchable == null ? rows.size() : matchable.length;
        NumberedKeys numbered = NumberedKeys.of(keyColumns, count, memory);
        int[] ids = numbered.ids();
        int[] firstByKey = numbered.index().size() == count ? null : endsByKey(numbered, memory);
        int[] rowsByKey = memory.grow(new int[0], count);
        for (int i = count - 1; i >= 0; i--) {
            rowsByKey[firstByKey == null ? ids[i] : --firstByKey[ids[i]]] = matchable == null ? i : matchable[i];
        }
        memory.release((matchable == null ? 1L : 2L) * Integer.BYTES * count);
        return new JoinIndex(rows, numbered.index(), firstByKey, rowsByKey);
    }

    /** Whether no two rows share a key. */
    boolean isUnique() {
        return firstByKey == null;
    }

    int firstOf(int key) {
        return firstByKey == null ? key : firstByKey[key];
    }

    /** The values of a key that is not null-safe, in the rows that can match. */
    FlatVector matchableValues(PlanProto.JoinKey key, MemoryAccount memory) {
        return keep(rows, key, rowsByKey.length == rows.size() ? null : rowsByKey, memory);
    }

    /** The same for a batch that has no index. */
    static FlatVector matchableValues(Batch rows, PlanProto.JoinKey key) {
        return keep(rows, key, matchableRows(rows, List.of(key), MemoryAccount.UNCOUNTED), MemoryAccount.UNCOUNTED);
    }

    private static int[] endsByKey(NumberedKeys numbered, MemoryAccount memory) {
        int[] ends = memory.grow(new int[0], numbered.index().size() + 1L);
        for (int id : numbered.ids()) {
            ends[id]++;
        }
        for (int id = 1; id < ends.length; id++) {
            ends[id] += ends[id - 1];
        }
        return ends;
    }

    /** The rows whose keys can equal something, or nothing for all: by {@code =}, NULL and NaN do not. */
    private static int @Nullable [] matchableRows(Batch rows, List<PlanProto.JoinKey> joinKeys, MemoryAccount memory) {
        List<Vector> doubtful = joinKeys.stream()
                .filter(key -> !key.getNullSafe())
                .map(key -> rows.column(key.getRight()))
                .filter(column -> column.mayHaveNulls() || column instanceof DoubleVector)
                .toList();
        if (doubtful.isEmpty()) {
            return null;
        }
        int[] kept = Positions.range(memory.grow(new int[0], rows.size()), 0, rows.size());
        int count = kept.length;
        for (Vector column : doubtful) {
            count = dropNullAndNaN(column, kept, count);
        }
        boolean keepsAll = count == kept.length;
        memory.release((long) Integer.BYTES * (keepsAll ? count : kept.length - count));
        return keepsAll ? null : Arrays.copyOf(kept, count);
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

    private static FlatVector keep(
            Batch rows, PlanProto.JoinKey key, int @Nullable [] matchable, MemoryAccount memory) {
        FlatVector column = (FlatVector) rows.column(key.getRight());
        if (matchable == null) {
            return key.getNullSafe() ? column : column.withNulls(null);
        }
        memory.reserve(2L * Long.BYTES * matchable.length);
        return new VectorSelector().selectFlat(column, matchable, matchable.length);
    }
}
