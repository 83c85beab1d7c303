package io.nyala.planner.analysis;

import io.nyala.metadata.table.Catalog;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.logical.LogicalQuery;
import io.nyala.sql.DeepStack;
import io.nyala.sql.tree.Query;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Resolves and types a query. The plan says what the query means; making it fast is left to the optimiser. */
public final class Analyzer {
    private Analyzer() {}

    /** The plan of a query that starts now, in UTC. */
    public static LogicalQuery analyze(Query query, Catalog catalog, String database, ColumnAllocator columns) {
        return analyze(query, catalog, database, ZonedDateTime.now(ZoneOffset.UTC), columns);
    }

    /**
     * The plan of a query.
     *
     * @param database where tables are looked for that are named without one
     * @param start what {@code now()} gives, in the session's time zone
     */
    public static LogicalQuery analyze(
            Query query, Catalog catalog, String database, ZonedDateTime start, ColumnAllocator columns) {
        Analysis analysis = new Analysis(catalog, database, columns, start, new Budget());
        Rows rows = DeepStack.call(() -> QueryAnalyzer.analyzeInOrder(query, Environment.of(analysis)));
        return new LogicalQuery(rows.plan(), rows.columns(), rows.names());
    }
}
