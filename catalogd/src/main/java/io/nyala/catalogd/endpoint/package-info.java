/**
 * Serves the Hive Metastore's Thrift API on top of whichever store keeps the records. The classes named
 * {@code ...Calls} list the calls in all their forms, and those named {@code Served...} carry them out. Nothing is
 * answered from a cache.
 */
@NullMarked
package io.nyala.catalogd.endpoint;

import org.jspecify.annotations.NullMarked;
