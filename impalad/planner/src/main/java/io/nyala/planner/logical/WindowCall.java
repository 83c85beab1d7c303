package io.nyala.planner.logical;

import io.nyala.planner.expression.Column;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One analytic or aggregate function of a {@link Window}.
 *
 * @param arguments all but the constant {@code parameter}
 * @param parameter the offset of lag and lead, the buckets of ntile, or the position of nth_value
 * @param orderKeys how many of the window's first sort keys are this call's own ORDER BY
 */
public record WindowCall(
        String function, List<Column> arguments, long parameter, Skip skip, int orderKeys, Frame frame, Column result) {
    /** The rows that the function does not see. */
    public enum Skip {
        NONE,
        /** IGNORE NULLS. */
        NULLS,
        /** DISTINCT, in a frame that starts where the partition does. */
        DUPLICATES
    }

    public WindowCall {
        arguments = List.copyOf(arguments);
    }

    WindowCall renamed(UnaryOperator<Column> renaming) {
        return new WindowCall(
                function,
                arguments.stream().map(renaming).toList(),
                parameter,
                skip,
                orderKeys,
                frame.renamed(renaming),
                renaming.apply(result));
    }
}
