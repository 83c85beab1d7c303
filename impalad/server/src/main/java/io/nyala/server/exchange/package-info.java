/**
 * Carries batches between fragment instances on different hosts, as raw bytes on gRPC streams. The protocol is
 * explained in executor.proto.
 */
@NullMarked
package io.nyala.server.exchange;

import org.jspecify.annotations.NullMarked;
