/**
 * Chooses the order of joins, and which side of each is held in memory. The search is exhaustive over bushy trees for a
 * few relations and greedy for many, and its costs allow for the rows that runtime filters spare.
 */
@NullMarked
package io.nyala.planner.joinorder;

import org.jspecify.annotations.NullMarked;
