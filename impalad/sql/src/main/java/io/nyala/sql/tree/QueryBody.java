package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** What makes the rows of a query. A {@link Query} in parentheses is a body too. */
public sealed interface QueryBody permits Query, QueryBody.Select, QueryBody.Values, QueryBody.SetOperations {
    Position position();

    record Select(
            boolean distinct,
            boolean straightJoin,
            List<SelectItem> items,
            Optional<Relation> from,
            Optional<Expression> where,
            List<GroupingElement> groupBy,
            Optional<Expression> having,
            List<WindowSpec.Named> windows,
            Optional<Expression> qualify,
            Position position)
            implements QueryBody {}

    /** Rows of expressions. The first row names the columns. */
    record Values(List<List<SelectItem.Single>> rows, Position position) implements QueryBody {}

    /** A chain of set operations, applied from left to right: as in Impala, INTERSECT binds no tighter than UNION. */
    record SetOperations(QueryBody first, List<SetStep> steps) implements QueryBody {
        @Override
        public Position position() {
            return first.position();
        }
    }

    record SetStep(SetOperator operator, boolean all, QueryBody operand, Position position) {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}
