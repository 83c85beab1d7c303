package io.nyala.planner;

import io.nyala.metadata.table.TableSnapshot;

/**
 * What the plan of an INSERT depends on, besides all that a query's does.
 *
 * @param table the target, which need not be in the catalog
 * @param allowUnsafeCasts whether constants convert between numbers and strings
 */
public record WriteOptions(TableSnapshot table, String stagingDirectory, boolean allowUnsafeCasts) {}
