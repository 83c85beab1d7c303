/**
 * The HiveServer2 binary protocol, at version 6, on a port that takes both SASL PLAIN and bare Thrift. Each
 * connection has a virtual thread, and takes its sessions and their queries with it when it ends.
 */
@NullMarked
package io.nyala.server.hs2;

import org.jspecify.annotations.NullMarked;
