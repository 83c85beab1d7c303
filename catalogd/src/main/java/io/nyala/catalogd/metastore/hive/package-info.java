/**
 * The Hive Metastore, through its raw Thrift client and the calls that servers from 2.3 to 4.0 have in common. Hive's
 * own client library is not used, since each release of it works with few releases of the server.
 */
@NullMarked
package io.nyala.catalogd.metastore.hive;

import org.jspecify.annotations.NullMarked;
