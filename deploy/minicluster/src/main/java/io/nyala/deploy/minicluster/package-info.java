/**
 * Runs a whole cluster as separate processes on loopback, for trying Nyala out and for tests. All its state is in one
 * directory, so any later process can inspect, repair or stop it.
 */
@NullMarked
package io.nyala.deploy.minicluster;

import org.jspecify.annotations.NullMarked;
