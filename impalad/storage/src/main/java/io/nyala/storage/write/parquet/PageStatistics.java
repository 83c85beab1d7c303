package io.nyala.storage.write.parquet;

import io.nyala.columns.Layout;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a chunk's pages, which make its own and its column index. A chunk with a NaN has no bounds, since
 * readers disagree on where NaN lies. Nor has one of timestamps, whose type has no order in the format.
 */
final class PageStatistics {
    private final Leaf leaf;
    private final SqlType type;
    private final List<Bound> minima = new ArrayList<>();
    private final List<Bound> maxima = new ArrayList<>();
    private final List<Boolean> nullPages = new ArrayList<>();
    private final List<Long> nullCounts = new ArrayList<>();
    private long nans;
    private boolean hasBounds;

    PageStatistics(Leaf leaf) {
        this.leaf = leaf;
        type = leaf.type();
        hasBounds = isOrdered(leaf);
    }

    /** A bound of a value of fixed length cannot be cut short. */
    static boolean isOrdered(Leaf leaf) {
        return leaf.type().kind() != TypeKind.TIMESTAMP && leaf.physical().width() <= Bound.MAX_STRING_BYTES;
    }

    void addPage(Extremes extremes, long nulls) {
        nullCounts.add(nulls);
        nullPages.add(extremes.least().isNull());
        nans += extremes.nans();
        if (!extremes.least().isNull()) {
            Bound max = Bound.above(extremes.greatest());
            if (max == null || nans > 0) {
                hasBounds = false;
            } else {
                minima.add(Bound.below(extremes.least()));
                maxima.add(max);
            }
        }
    }

    Statistics ofChunk() {
        Statistics statistics = new Statistics()
                .setNull_count(nullCounts.stream().mapToLong(Long::longValue).sum());
        if (type.isFloatingPoint()) {
            statistics.setNan_count(nans);
        }
        if (hasBounds && !minima.isEmpty()) {
            Bound min = Collections.min(minima, Bound::compareTo);
            Bound max = Collections.max(maxima, Bound::compareTo);
            statistics
                    .setMin_value(min.encode(leaf, false))
                    .setMax_value(max.encode(leaf, true))
                    .setIs_min_value_exact(min.isExact())
                    .setIs_max_value_exact(max.isExact());
            // Old readers know only these fields, and compare their bytes as signed.
            if (!type.isDecimal() && Layout.of(type) != Layout.BYTES) {
                statistics.setMin(statistics.getMin_value()).setMax(statistics.getMax_value());
            }
        }
        return statistics;
    }

    @Nullable
    ColumnIndex columnIndex() {
        if (!hasBounds) {
            return null;
        }
        ColumnIndex index = new ColumnIndex(nullPages, byPage(minima, false), byPage(maxima, true), order())
                .setNull_counts(nullCounts);
        return type.isFloatingPoint() ? index.setNan_counts(Collections.nCopies(nullPages.size(), 0L)) : index;
    }

    private List<ByteBuffer> byPage(List<Bound> bounds, boolean isMax) {
        Iterator<Bound> next = bounds.iterator();
        return nullPages.stream()
                .map(isNull -> isNull ? ByteBuffer.allocate(0) : next.next().encode(leaf, isMax))
                .toList();
    }

    private BoundaryOrder order() {
        if (isMonotone(minima, 1) && isMonotone(maxima, 1)) {
            return BoundaryOrder.ASCENDING;
        }
        return isMonotone(minima, -1) && isMonotone(maxima, -1) ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
    }

    private static boolean isMonotone(List<Bound> bounds, int direction) {
        return IntStream.range(1, bounds.size())
                .allMatch(i -> direction * Integer.signum(bounds.get(i).compareTo(bounds.get(i - 1))) >= 0);
    }
}
