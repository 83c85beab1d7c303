/**
 * Spreads a plan over a cluster by adding exchanges wherever rows must meet, and splits aggregates, limits and top-Ns
 * so that most of their work is done before the network.
 */
@NullMarked
package io.nyala.planner.distribution;

import org.jspecify.annotations.NullMarked;
