package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/**
 * What follows OVER, or defines a window of the WINDOW clause.
 *
 * @param base the named window that it adds to
 */
public record WindowSpec(
        Optional<Identifier> base, List<Expression> partitionBy, List<Query.SortItem> orderBy, Optional<Frame> frame) {
    public record Named(Identifier name, WindowSpec window) {}

    /** A ROWS frame, or else a RANGE frame. */
    public record Frame(boolean rows, Bound start, Bound end, Position position) {}

    /** Without an offset, PRECEDING and FOLLOWING are UNBOUNDED. */
    public record Bound(Side side, Optional<Expression> offset, Position position) {}

    public enum Side {
        PRECEDING,
        CURRENT,
        FOLLOWING
    }
}
