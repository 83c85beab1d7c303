/**
 * Runs one statement of any kind, whatever protocol it came by. {@link io.nyala.server.statement.Statements} starts
 * an {@link io.nyala.server.statement.Execution}, from which the client takes the rows of its result.
 */
@NullMarked
package io.nyala.server.statement;

import org.jspecify.annotations.NullMarked;
