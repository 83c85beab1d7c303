package io.nyala.planner.analysis;

import io.nyala.columns.Value;
import io.nyala.functions.Operators;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Frame;
import io.nyala.planner.logical.SortKey;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.WindowSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An analysed frame, before the window's sort key has a column. */
record WindowFrame(Edge start, Edge end) {
    private static final Edge UNBOUNDED = new Fixed(new Frame.Unbounded());
    private static final String OFFSET = "a frame's offset";

    static final WindowFrame ALL = new WindowFrame(UNBOUNDED, UNBOUNDED);

    sealed interface Edge {}

    record Fixed(Frame.Bound bound) implements Edge {}

    /** A bound of a RANGE: the sort key, for which {@code key} stands in, moved by an offset. */
    record Moved(Column key, Expr limit, boolean following) implements Edge {}

    /** The frame of a window whose ORDER BY has these values. */
    static WindowFrame analyze(WindowSpec window, List<Expr> sortValues, ExpressionAnalyzer analyzer) {
        Edge peer = sortValues.isEmpty() ? UNBOUNDED : new Fixed(new Frame.Peer());
        if (window.frame().isEmpty()) {
            return new WindowFrame(UNBOUNDED, peer);
        }
        WindowSpec.Frame frame = window.frame().get();
        checkOrder(frame.start(), frame.end());
        Function<WindowSpec.Bound, Edge> edge = bound -> {
            if (bound.side() == WindowSpec.Side.CURRENT) {
                return frame.rows() ? new Fixed(new Frame.RowOffset(0)) : peer;
            }
            boolean following = bound.side() == WindowSpec.Side.FOLLOWING;
            return bound.offset()
                    .map(offset -> frame.rows()
                            ? rowOffset(offset, following, analyzer)
                            : valueOffset(offset, following, window, sortValues, analyzer))
                    .orElse(UNBOUNDED);
        };
        return new WindowFrame(edge.apply(frame.start()), edge.apply(frame.end()));
    }

    boolean startsWithPartition() {
        return start.equals(UNBOUNDED);
    }

    /** The frame for a window that is sorted by these keys. What a RANGE compares is added to the projection. */
    Frame bind(List<SortKey> order, Projection projection) {
        return new Frame(bind(start, order, projection), bind(end, order, projection));
    }

    private static Frame.Bound bind(Edge edge, List<SortKey> order, Projection projection) {
        return switch (edge) {
            case Fixed(Frame.Bound bound) -> bound;
            case Moved(Column key, Expr limit, boolean following) -> {
                SortKey sortKey = order.getFirst();
                Column compared = projection.add(Casts.cast(sortKey.column(), limit.type()), key.name());
                yield new Frame.ValueOffset(
                        new SortKey(compared, sortKey.descending(), sortKey.nullsFirst()),
                        projection.add(limit.substitute(Map.of(key, sortKey.column())), "limit"),
                        following);
            }
        };
    }

    private static void checkOrder(WindowSpec.Bound start, WindowSpec.Bound end) {
        if (start.side() == WindowSpec.Side.FOLLOWING && start.offset().isEmpty()) {
            throw Errors.invalid(start.position(), "a frame cannot start at UNBOUNDED FOLLOWING");
        }
        if (end.side() == WindowSpec.Side.PRECEDING && end.offset().isEmpty()) {
            throw Errors.invalid(end.position(), "a frame cannot end at UNBOUNDED PRECEDING");
        }
        if (start.side().compareTo(end.side()) > 0) {
            throw Errors.invalid(start.position(), "the frame starts after its end");
        }
    }

    private static Edge rowOffset(Expression offset, boolean following, ExpressionAnalyzer analyzer) {
        long rows = Constants.integer(offset, 0, OFFSET, analyzer);
        return new Fixed(new Frame.RowOffset(following ? rows : -rows));
    }

    private static Edge valueOffset(
            Expression offset,
            boolean following,
            WindowSpec window,
            List<Expr> sortValues,
            ExpressionAnalyzer analyzer) {
        Position position = offset.position();
        if (sortValues.size() != 1) {
            throw Errors.invalid(position, "a RANGE with an offset needs an ORDER BY of exactly one expression");
        }
        SqlType type = sortValues.getFirst().type();
        Column key = new Column(-1, type, "key");
        boolean adds = following != window.orderBy().getFirst().descending();
        if (type.isNumeric() && !(Labels.withoutParentheses(offset) instanceof Expression.Interval)) {
            Expr amount = Casts.requireNumber(analyzer.analyze(offset), OFFSET, position);
            checkAmount(amount, position);
            return new Moved(key, moveNumber(key, amount, adds, position), following);
        }
        if ((type.equals(SqlType.DATE) || type.equals(SqlType.TIMESTAMP))
                && Labels.withoutParentheses(offset) instanceof Expression.Interval interval) {
            Expr limit = Intervals.shift(key, adds, interval, analyzer);
            checkAmount(limit.operands().getLast(), position);
            return new Moved(key, limit, following);
        }
        throw Errors.mismatch(
                position,
                "a RANGE needs a number as the offset from a number, and an INTERVAL as that from a DATE or TIMESTAMP,"
                        + " and the ORDER BY has " + type);
    }

    private static void checkAmount(Expr amount, Position position) {
        Value value = Constants.of(Casts.cast(amount, SqlType.DOUBLE), OFFSET, position);
        if (!(value instanceof Value.OfDouble(double number) && number >= 0 && Double.isFinite(number))) {
            throw Errors.invalid(position, OFFSET + " must be finite and cannot be negative");
        }
    }

    /** Unlike the operators, it neither wraps around nor gives up fractional digits. */
    private static Expr moveNumber(Column key, Expr amount, boolean adds, Position position) {
        List<Expr> operands = List.of(key, amount);
        boolean approximate = key.type().isFloatingPoint() || amount.type().isFloatingPoint();
        List<Expr> widened = operands.stream()
                .map(operand -> approximate
                        ? Casts.cast(operand, SqlType.DOUBLE)
                        : operand.type().equals(SqlType.BIGINT) ? Casts.cast(operand, SqlType.decimal(19, 0)) : operand)
                .toList();
        Expr moved = Calls.call(adds ? Operators.ADD : Operators.SUBTRACT, position, widened);
        if (moved instanceof Call call && moved.type().isDecimal()) {
            int scale = Math.max(
                    call.arguments().getFirst().type().scale(),
                    call.arguments().getLast().type().scale());
            return new Call(
                    call.function(),
                    call.arguments(),
                    SqlType.decimal(call.type().precision(), scale));
        }
        return moved;
    }
}
