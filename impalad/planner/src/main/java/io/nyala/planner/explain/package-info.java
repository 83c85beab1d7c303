/**
 * Writes a plan for people: the tree that EXPLAIN shows, and the short names of the execution summary. The layout
 * follows Impala's, with the root on top and the build side of a join branching off to the right.
 */
@NullMarked
package io.nyala.planner.explain;

import org.jspecify.annotations.NullMarked;
