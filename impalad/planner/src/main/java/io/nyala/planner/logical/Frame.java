package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The rows of its partition that a function reads for one row, both bounds included. */
public record Frame(Bound start, Bound end) {
    public static final Frame ALL = new Frame(new Unbounded(), new Unbounded());

    /** Where a frame starts or ends. */
    public sealed interface Bound {}

    public record Unbounded() implements Bound {}

    /** The row so far after the current one, or before it if negative. */
    public record RowOffset(long rows) implements Bound {}

    /** The first or last row that ties with the current one. */
    public record Peer() implements Bound {}

    /**
     * The first or last row whose key is within the current row's {@code limit}, which is its key moved by an offset.
     * The limit is NULL where that leaves the type's range.
     */
    public record ValueOffset(SortKey key, Column limit, boolean following) implements Bound {}

    List<Column> columns() {
        return Stream.of(start, end)
                .flatMap(bound -> bound instanceof ValueOffset offset
                        ? Stream.of(offset.key().column(), offset.limit())
                        : Stream.empty())
                .toList();
    }

    Frame renamed(UnaryOperator<Column> renaming) {
        return new Frame(renamed(start, renaming), renamed(end, renaming));
    }

    private static Bound renamed(Bound bound, UnaryOperator<Column> renaming) {
        return bound instanceof ValueOffset(SortKey key, Column limit, boolean following)
                ? new ValueOffset(key.renamed(renaming), renaming.apply(limit), following)
                : bound;
    }
}
