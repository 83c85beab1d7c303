/**
 * What catalogd needs of the service that records databases and tables. Back ends implement it in Nyala's own
 * descriptors, so nothing else knows their data model.
 */
@NullMarked
package io.nyala.catalogd.metastore;

import org.jspecify.annotations.NullMarked;
