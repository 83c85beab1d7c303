/**
 * Turns a query's syntax tree into fragments that executors can run. {@link io.nyala.planner.Planner} is the way in,
 * and shows the steps: analysis, rewriting, join ordering, distribution and fragmentation.
 */
@NullMarked
package io.nyala.planner;

import org.jspecify.annotations.NullMarked;
