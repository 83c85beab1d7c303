/**
 * Estimates how many rows each node puts out, and what its columns hold, from the catalog's statistics or else from
 * their files. Statistics may be stale, so estimates choose among right plans and never decide an answer.
 */
@NullMarked
package io.nyala.planner.cost;

import org.jspecify.annotations.NullMarked;
