/** Computes once what a plan has several times. */
@NullMarked
package io.nyala.planner.sharing;

import org.jspecify.annotations.NullMarked;
