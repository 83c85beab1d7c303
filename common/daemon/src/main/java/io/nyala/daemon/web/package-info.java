/**
 * The HTTP server of a daemon. It serves health and metrics, and whatever pages the daemon adds.
 */
@NullMarked
package io.nyala.daemon.web;

import org.jspecify.annotations.NullMarked;
