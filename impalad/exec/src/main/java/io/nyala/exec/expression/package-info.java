/**
 * Evaluates the plan's expressions over batches. An expression becomes a tree of nodes, each of which runs one tight
 * loop over the rows that reach it and leaves each result at its row's position. The loop around a function's method is
 * generated as bytecode, once for all queries.
 */
@NullMarked
package io.nyala.exec.expression;

import org.jspecify.annotations.NullMarked;
