/**
 * What makes a process a daemon. A {@link io.nyala.daemon.DaemonDefinition} declares flags and starts its parts;
 * {@link io.nyala.daemon.Daemon} gives it logs, metrics, a web server, RPC and an orderly shutdown.
 */
@NullMarked
package io.nyala.daemon;

import org.jspecify.annotations.NullMarked;
