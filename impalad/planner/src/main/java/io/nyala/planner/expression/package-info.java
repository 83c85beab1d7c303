/**
 * Typed scalar expressions over columns that are named by id. Types match exactly wherever two values meet, since
 * analysis has inserted every cast.
 */
@NullMarked
package io.nyala.planner.expression;

import org.jspecify.annotations.NullMarked;
