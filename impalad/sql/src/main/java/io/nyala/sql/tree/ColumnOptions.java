package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.Optional;

/** What a column's definition says that only a table's source understands. */
public record ColumnOptions(
        Optional<Boolean> nullable,
        Optional<Expression> defaultValue,
        Optional<Identifier> encoding,
        Optional<Identifier> compression,
        Optional<Integer> blockSize,
        Position position) {}
