/**
 * Immutable descriptions of tables, their partitions and their files, as catalogd loads them and the planner reads
 * them. {@link io.nyala.metadata.table.Catalog} is the planner's way to look them up.
 */
@NullMarked
package io.nyala.metadata.table;

import org.jspecify.annotations.NullMarked;
