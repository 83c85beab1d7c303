package io.nyala.server.profile;

import java.time.Duration;

/** A stretch of a statement's life, counted from its start. Each begins where the one before it ends. */
public record Phase(Kind kind, Duration start, Duration end) {
    public enum Kind {
        PARSING("Parsing"),
        /** All that the coordinator does outside a query, such as DDL and the commit of a write. */
        CATALOG("Catalog work"),
        /** It includes loading the metadata of tables, and sampling those without statistics. */
        PLANNING("Planning"),
        ADMISSION("Admission"),
        /** Until the first rows are there for the client, or a query that the statement reads itself has ended. */
        EXECUTION("Execution"),
        /** Until the client has all rows. The query may still be running. */
        FETCHING("Fetching");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public Duration length() {
        return end.minus(start);
    }
}
