package io.nyala.server.access;

import io.nyala.metadata.table.TableName;
import java.util.List;
import java.util.function.Predicate;

/** What one user may see and control. If the policy cannot be had, a question fails with a {@link NyalaException}. */
public interface Access {
    Access ALL = new Unlimited();

    /** Whether the user may see and control the whole server: flags, logs, and everyone's queries. */
    boolean administers();

    /** Whether the user may see and end the sessions, queries and profiles of that one. */
    boolean mayWatch(String user);

    boolean seesDatabase(String database);

    /** Those of a database's tables and views that the user may know of, in the same order. */
    List<String> visibleTables(String database, List<String> tables);

    default boolean seesTable(TableName table) {
        return !visibleTables(table.database(), List.of(table.table())).isEmpty();
    }

    /** Tests the names of a table's columns. */
    Predicate<String> visibleColumns(TableName table);

    /** Whether the user may see all of a table's definition, such as its keys, location and statistics. */
    boolean seesDefinition(TableName table);

    boolean seesFunctions(String database);
}
