/**
 * Replaces every dependent join by ordinary joins, so that no subquery runs once per row. Where correlated conjuncts
 * can be lifted out of a subquery they become join conditions; otherwise the subquery is computed for all distinct
 * outer values at once, after Neumann and Kemper's "Unnesting Arbitrary Queries".
 */
@NullMarked
package io.nyala.planner.unnest;

import org.jspecify.annotations.NullMarked;
