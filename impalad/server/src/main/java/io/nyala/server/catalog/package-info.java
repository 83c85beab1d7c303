/**
 * A coordinator's view of the catalog: a bounded cache that is filled from catalogd on demand, and emptied by the
 * changes that catalogd announces. The protocol is explained in {@code catalog.proto}.
 */
@NullMarked
package io.nyala.server.catalog;

import org.jspecify.annotations.NullMarked;
