/**
 * Rewrites a scalar expression into a simpler one with the same value, NULLs included. The result has the forms that
 * later steps look for: flat AND and OR, NOT at the leaves, and {@code column op literal} in the column's own type.
 */
@NullMarked
package io.nyala.planner.simplify;

import org.jspecify.annotations.NullMarked;
