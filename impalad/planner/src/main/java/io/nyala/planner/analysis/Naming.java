package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.TableName;
import java.util.List;
import java.util.function.Consumer;

/**
 * How one text, a statement or the query of a view, names things.
 *
 * @param database that of tables and functions that are written without one
 * @param views those that are being expanded around this text, the outermost first
 * @param stored whether its columns' names go into the metastore, where an expression is {@code _c0} and not its SQL
 * @param unqualified told where each name stands that was found in {@code database}
 */
record Naming(String database, List<TableName> views, boolean stored, Consumer<Position> unqualified) {
    static Naming ofStatement(String database, boolean stored) {
        return new Naming(database, List.of(), stored, _ -> {});
    }
}
