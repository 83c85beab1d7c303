/**
 * Decides which joins summarise their build side's keys, and which scans below their probe side drop rows by that
 * summary. Join ordering asks the same questions, since a filter changes which order is cheapest.
 */
@NullMarked
package io.nyala.planner.runtimefilter;

import org.jspecify.annotations.NullMarked;
