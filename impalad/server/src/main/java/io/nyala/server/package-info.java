/**
 * The impalad daemon. {@link io.nyala.server.Impalad} puts together the client's front end, the coordinator and the
 * executor, which live in the packages below.
 */
@NullMarked
package io.nyala.server;

import org.jspecify.annotations.NullMarked;
