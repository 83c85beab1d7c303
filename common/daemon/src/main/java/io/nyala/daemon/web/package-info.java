/**
 * The web UI's server. A daemon adds each {@link io.nyala.daemon.web.Page} to its {@link io.nyala.daemon.web.Site} as a
 * {@link io.nyala.daemon.web.Route}, and {@link io.nyala.daemon.web.WebServer} guards them all.
 */
@NullMarked
package io.nyala.daemon.web;

import org.jspecify.annotations.NullMarked;
