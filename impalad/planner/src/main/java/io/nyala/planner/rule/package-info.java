/**
 * Rewrites of the logical plan that need no statistics, one in each file. {@link io.nyala.planner.rule.Rewriter}
 * applies the local ones, and {@code Optimizer} holds their order.
 */
@NullMarked
package io.nyala.planner.rule;

import org.jspecify.annotations.NullMarked;
