package io.nyala.exec.filter;

import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.VectorBuilder;
import io.nyala.proto.PlanProto;
import io.nyala.storage.scan.ValueDomain;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The first sort key of the last row that a top-N would keep of those that it has seen. No row that comes after it can be
 * in the result. All threads of the top-N tighten it, and the scan below may drop rows by it.
 */
public final class TopNBound {
    private final boolean descending;
    private final boolean nullsFirst;
    /** One value. */
    private volatile @Nullable FlatVector last;

    public TopNBound(PlanProto.SortKey key) {
        descending = key.getDescending();
        nullsFirst = key.getNullsFirst();
    }

    /** Says that N rows are known whose keys are not after this one. */
    public synchronized void tighten(FlatVector keys, int row) {
        FlatVector known = last;
        if (known == null || isAfter(known, 0, keys, row)) {
            last = VectorBuilder.copyOf(new DictionaryVector(keys, new int[] {row}, 1));
        }
    }

    /** Nothing until N rows are known. */
    public Optional<Value> value() {
        return Optional.ofNullable(last).map(bound -> bound.valueAt(0));
    }

    /** The values that are not after a bound. Statistics leave NaN out, so they can rule out no doubles. */
    public ValueDomain upTo(Value bound) {
        if (bound.isNull()) {
            return nullsFirst ? ValueDomain.ONLY_NULL : ValueDomain.ALL;
        }
        if (bound instanceof Value.OfDouble) {
            return ValueDomain.ALL;
        }
        ValueDomain values = descending ? ValueDomain.above(bound, true) : ValueDomain.below(bound, true);
        return nullsFirst ? values.orNull() : values;
    }

    /** Writes the ascending positions of the keys that are not after the bound, and returns their count. */
    public int select(FlatVector keys, int[] rows) {
        FlatVector bound = last;
        if (bound instanceof LongVector limit && !limit.isNull(0) && !keys.mayHaveNulls()) {
            return selectLongs(((LongVector) keys).values(), keys.size(), limit.values()[0], rows);
        }
        int kept = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (bound == null || !isAfter(keys, row, bound, 0)) {
                rows[kept++] = row;
            }
        }
        return kept;
    }

    private int selectLongs(long[] keys, int count, long bound, int[] rows) {
        long flip = descending ? -1 : 0;
        int kept = 0;
        for (int row = 0; row < count; row++) {
            if ((keys[row] ^ flip) <= (bound ^ flip)) {
                rows[kept++] = row;
            }
        }
        return kept;
    }

    private boolean isAfter(FlatVector keys, int row, FlatVector others, int other) {
        if (keys.isNull(row) || others.isNull(other)) {
            return keys.isNull(row) != others.isNull(other) && keys.isNull(row) != nullsFirst;
        }
        int order = ValueOrder.compare(keys, row, others, other);
        return descending ? order < 0 : order > 0;
    }
}
