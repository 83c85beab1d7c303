/**
 * Runs one host's share of each query, for a coordinator in this process or in another. A share holds all that the
 * query has on the host, and frees it when it is stopped.
 */
@NullMarked
package io.nyala.server.executor;

import org.jspecify.annotations.NullMarked;
