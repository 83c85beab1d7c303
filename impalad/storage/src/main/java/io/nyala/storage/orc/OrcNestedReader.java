package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorBuilder;
import io.nyala.storage.format.NestedReader;
import io.nyala.storage.format.Projection;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a nested column. A scout, which decodes only NULLs and lengths, runs ahead to see how long the rows are. */
final class OrcNestedReader extends NestedReader {
    private final PartReader root;
    private long row;

    /** Null if no collection is wanted. */
    private final @Nullable GroupReader scout;
    /** The elements of the rows from {@code weighedStart} to {@code weighedEnd}, where the scout stands. */
    private final long[] weights = new long[Batch.DEFAULT_SIZE];

    private long weighedStart;
    private long weighedEnd;

    OrcNestedReader(LoadedStripe stripe, OrcColumn column, Projection wanted) {
        root = reader(stripe, column, wanted);
        scout = scout(stripe, column, wanted);
    }

    private static PartReader reader(LoadedStripe stripe, OrcColumn column, Projection wanted) {
        ColumnStreams streams = stripe.streams(column);
        if (!column.type().isNested()) {
            return new PartReader.Scalars(
                    stripe.reader(column, new RowIndex(streams, 0, 0)),
                    stripe.index(column),
                    VectorBuilder.of(column.type(), streams.buffers()));
        }
        List<PartReader> parts = wanted.parts().stream()
                .map(part -> reader(stripe, column.parts().get(part.index()), part))
                .toList();
        return new GroupReader(streams, column.description().isCollection(), parts, stripe.index(column));
    }

    private static @Nullable GroupReader scout(LoadedStripe stripe, OrcColumn column, Projection wanted) {
        List<PartReader> parts = wanted.parts().stream()
                .<PartReader>flatMap(
                        part -> Stream.ofNullable(scout(stripe, column.parts().get(part.index()), part)))
                .toList();
        boolean isCollection = column.description().isCollection();
        return isCollection || !parts.isEmpty()
                ? new GroupReader(stripe.streams(column), isCollection, parts, stripe.index(column))
                : null;
    }

    @Override
    protected int rowsThatFit(long firstRow, int count) {
        if (scout == null) {
            return count;
        }
        if (firstRow >= weighedEnd) {
            Arrays.fill(weights, 0);
            scout.move(weighedEnd, firstRow);
            scout.weigh(weights, count);
            weighedStart = firstRow;
            weighedEnd = firstRow + count;
        }
        int first = (int) (firstRow - weighedStart);
        int limit = (int) Math.min(count, weighedEnd - firstRow);
        int rows = 0;
        for (long elements = 0; rows < limit && elements < MAX_ELEMENTS; rows++) {
            elements += weights[first + rows];
        }
        return rows;
    }

    @Override
    protected void clear() {
        root.clear();
    }

    @Override
    protected void append(long firstRow, int count) {
        root.move(row, firstRow);
        root.append(count);
        row = firstRow + count;
    }

    @Override
    protected FlatVector build() {
        return root.build();
    }
}
