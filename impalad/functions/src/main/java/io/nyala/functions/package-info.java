/**
 * Impala's rules for combining types, and the way from a function's name and argument types to its one Java method.
 * Operators and casts are functions too. The planner binds and folds calls here, and executors find the same methods.
 */
@NullMarked
package io.nyala.functions;

import org.jspecify.annotations.NullMarked;
