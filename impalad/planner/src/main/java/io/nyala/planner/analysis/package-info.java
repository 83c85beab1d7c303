/**
 * Turns a syntax tree into a typed logical plan, through {@link io.nyala.planner.analysis.Analyzer}: names become
 * columns, every implicit cast is spelled out, and subqueries become dependent joins. All errors that a query's text
 * can cause are found here, with their position.
 */
@NullMarked
package io.nyala.planner.analysis;

import org.jspecify.annotations.NullMarked;
