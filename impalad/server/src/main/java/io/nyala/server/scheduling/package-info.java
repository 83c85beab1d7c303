/**
 * Decides which host reads which part of which file. It is a pure function of the plan and the executors, so the same
 * query lands on the same hosts and finds their caches warm.
 */
@NullMarked
package io.nyala.server.scheduling;

import org.jspecify.annotations.NullMarked;
