package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** UPDATE, DELETE or MERGE. */
public sealed interface Modification extends Statement {
    /** The table that is changed, also if the statement calls it by an alias. */
    TableName table();

    List<Query.NamedQuery> with();

    /** @param target what {@code from} calls the table */
    record Update(
            List<Query.NamedQuery> with,
            TableName table,
            List<String> target,
            List<Assignment> assignments,
            Relation from,
            Optional<Expression> where)
            implements Modification {}

    record Delete(
            List<Query.NamedQuery> with,
            TableName table,
            List<String> target,
            Relation from,
            Optional<Expression> where)
            implements Modification {}

    record Merge(
            List<Query.NamedQuery> with,
            TableName table,
            Relation.Table target,
            Relation source,
            Expression on,
            List<Clause> clauses,
            List<String> hints)
            implements Modification {}

    /** @param qualifier what stands before the column's name */
    record Assignment(List<String> qualifier, Identifier column, Expression value) {}

    record Clause(Match match, Optional<Expression> condition, Action action, Position position) {}

    /** Which sides of a MERGE a row has. */
    enum Match {
        BOTH,
        ONLY_SOURCE,
        ONLY_TARGET
    }

    sealed interface Action {}

    record SetColumns(List<Assignment> assignments) implements Action {}

    /** Without names, the values are for all columns. */
    record InsertValues(List<Identifier> columns, List<Expression> values) implements Action {}

    /** {@code UPDATE SET *} or {@code INSERT *}, which take the source's columns by position. */
    record CopySource() implements Action {}

    record DeleteRow() implements Action {}
}
