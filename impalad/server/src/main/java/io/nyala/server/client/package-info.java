/**
 * What every kind of client needs, whatever its protocol: sessions and statements that it finds again by handles, the
 * limits on those, and the catalog as its user may see it.
 */
@NullMarked
package io.nyala.server.client;

import org.jspecify.annotations.NullMarked;
