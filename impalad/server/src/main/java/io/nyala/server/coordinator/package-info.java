/**
 * Runs a distributed plan: starts each host's share, merges runtime filters, streams the result, and stops everything
 * at the first error. The protocol is explained in executor.proto.
 */
@NullMarked
package io.nyala.server.coordinator;

import org.jspecify.annotations.NullMarked;
