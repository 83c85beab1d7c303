package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.Optional;

/** A table's name as it was written, with or without its database. */
public record TableName(Optional<String> database, String table, Position position) {
    public String databaseOr(String currentDatabase) {
        return database.orElse(currentDatabase);
    }

    @Override
    public String toString() {
        return database.map(name -> name + "." + table).orElse(table);
    }
}
