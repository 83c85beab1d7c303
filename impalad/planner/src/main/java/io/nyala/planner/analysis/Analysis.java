package io.nyala.planner.analysis;

import io.nyala.functions.call.Settings;
import io.nyala.metadata.table.Catalog;
import io.nyala.planner.expression.ColumnAllocator;

/** What all parts of one statement's analysis share. */
record Analysis(Catalog catalog, Settings settings, ColumnAllocator columns, Budget budget) {
    String database() {
        return settings.database();
    }
}
