package io.nyala.server.coordinator;

import io.nyala.columns.Batch;

/** What came of waiting for a query's next rows. */
public sealed interface Fetch {
    /** At least one row. The caller may keep the batch. */
    record Rows(Batch batch) implements Fetch {}

    /** The time is up, and the query still runs. */
    record Pending() implements Fetch {}

    /** All rows have been fetched. */
    record End() implements Fetch {}
}
