/**
 * The plan of a query as an immutable tree of relational operators, which analysis builds and every later step
 * rewrites. Exactly one node defines each column, so a subtree that is needed twice is copied with new columns.
 */
@NullMarked
package io.nyala.planner.logical;

import org.jspecify.annotations.NullMarked;
