package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.FileSelection;
import java.util.List;
import java.util.Optional;

/** A FROM clause, or a part of one. */
public sealed interface Relation {
    Position position();

    /** A table, an entry of a WITH clause, or the path to a collection. */
    record Table(
            List<String> path,
            Optional<AsOf> asOf,
            Optional<Identifier> alias,
            Optional<Sample> sample,
            List<String> hints,
            Position position)
            implements Relation {}

    /** {@code FOR SYSTEM_TIME AS OF} or {@code FOR SYSTEM_VERSION AS OF}. */
    record AsOf(boolean byVersion, Expression point) {}

    /** A call of {@code read_files}. */
    record Files(
            FileSelection selection,
            Optional<Identifier> alias,
            Optional<Sample> sample,
            List<String> hints,
            Position position)
            implements Relation {}

    /** {@code TABLESAMPLE SYSTEM(percent) REPEATABLE(seed)}. */
    record Sample(int percent, Optional<Long> seed, Position position) {}

    record Derived(Query query, Optional<Identifier> alias, List<Identifier> columns, Position position)
            implements Relation {}

    /** Arrays whose items advance together. */
    record Unnest(List<Expression> arrays, List<Identifier> aliases, Position position) implements Relation {}

    /** Hive's LATERAL VIEW, which is the right side of a cross join, or with OUTER of a left outer one. */
    record Explode(
            Identifier function,
            Expression collection,
            Optional<Identifier> alias,
            List<Identifier> columns,
            Position position)
            implements Relation {}

    /**
     * Two relations joined. As in Impala, a comma binds as tightly as JOIN, so an ON clause sees all tables to its left.
     *
     * @param hints the names of the hints after JOIN, in lower case
     */
    record Join(
            JoinKind kind,
            Relation left,
            Relation right,
            Optional<Expression> on,
            List<Identifier> using,
            List<String> hints,
            Position position)
            implements Relation {}

    /** Makes a column for each of {@code aggregates} and each of the {@code values} of the column {@code header}. */
    record Pivot(
            Relation source,
            List<SelectItem.Single> aggregates,
            Identifier header,
            List<SelectItem.Single> values,
            Optional<Identifier> alias,
            Position position)
            implements Relation {}

    /** Makes a row for each item, with the item's column in {@code value} and its label in {@code header}. */
    record Unpivot(
            Relation source,
            Identifier value,
            Identifier header,
            List<Item> items,
            Optional<Identifier> alias,
            Position position)
            implements Relation {
        public record Item(Identifier column, Optional<Expression> header) {}
    }

    enum JoinKind {
        CROSS,
        INNER,
        LEFT_OUTER,
        RIGHT_OUTER,
        FULL_OUTER,
        LEFT_SEMI,
        RIGHT_SEMI,
        LEFT_ANTI,
        RIGHT_ANTI
    }
}
