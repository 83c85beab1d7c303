/**
 * The catalog daemon: the only process that talks to the metastore and lists tables' directories. It holds nothing
 * that it could not load again, so it may be restarted at any time.
 */
@NullMarked
package io.nyala.catalogd;

import org.jspecify.annotations.NullMarked;
