package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** A body that makes rows, with the WITH clause before it and the ORDER BY, LIMIT and OFFSET after it. */
public record Query(List<NamedQuery> with, QueryBody body, Ordering ordering, Position position)
        implements Statement, QueryBody {

    /** One entry of a WITH clause. {@code columns} renames the query's first columns. */
    public record NamedQuery(Identifier name, List<Identifier> columns, Query query) {}

    public record Ordering(List<SortItem> orderBy, Optional<Expression> limit, Optional<Expression> offset) {
        public static final Ordering NONE = new Ordering(List.of(), Optional.empty(), Optional.empty());

        public boolean isEmpty() {
            return orderBy.isEmpty() && limit.isEmpty() && offset.isEmpty();
        }
    }

    public record SortItem(Expression expression, boolean descending, boolean nullsFirst) {}
}
