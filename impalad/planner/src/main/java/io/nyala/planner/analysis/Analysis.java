package io.nyala.planner.analysis;

import io.nyala.metadata.table.Catalog;
import io.nyala.planner.expression.ColumnAllocator;
import java.time.ZonedDateTime;

/**
 * What all parts of one statement's analysis share.
 *
 * @param start what {@code now()} is, everywhere in the statement
 */
record Analysis(Catalog catalog, String database, ColumnAllocator columns, ZonedDateTime start, Budget budget) {}
