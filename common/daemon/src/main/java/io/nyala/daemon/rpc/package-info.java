/**
 * The gRPC plumbing between daemons. Servers and channels are built here alone, so that all share one set of transport
 * settings.
 */
@NullMarked
package io.nyala.daemon.rpc;

import org.jspecify.annotations.NullMarked;
