/**
 * The two ends of an exchange between fragments. The transport between them is the server's: in one process an
 * inbox is itself the sink.
 */
@NullMarked
package io.nyala.exec.exchange;

import org.jspecify.annotations.NullMarked;
