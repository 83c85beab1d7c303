/**
 * Cuts a distributed plan into fragments at its exchanges, and writes them as executors read them: nodes get ids, and
 * columns get positions.
 */
@NullMarked
package io.nyala.planner.fragment;

import org.jspecify.annotations.NullMarked;
