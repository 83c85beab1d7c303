package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/**
 * {@code INSERT INTO}, {@code INSERT OVERWRITE} or {@code UPSERT INTO}.
 *
 * @param columns the list after the table's name, which may be empty
 * @param query with any WITH clause that came before INSERT. Only an empty list of columns does without one
 */
public record Insert(
        TableName table,
        boolean overwrite,
        boolean upsert,
        Optional<List<Identifier>> columns,
        List<PartitionKey> partition,
        List<String> hints,
        Optional<Query> query,
        Position position)
        implements Statement {
    /** An item of the PARTITION clause. Without a value it is dynamic: the query gives one for each row. */
    public record PartitionKey(Identifier column, Optional<Expression> value) {}
}
