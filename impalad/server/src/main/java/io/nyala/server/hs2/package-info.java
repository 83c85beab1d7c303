/**
 * The HiveServer2 protocol up to version 6, with Impala's further calls, over sockets and over HTTP. What does not
 * depend on the protocol is in {@link io.nyala.server.client}.
 */
@NullMarked
package io.nyala.server.hs2;

import org.jspecify.annotations.NullMarked;
