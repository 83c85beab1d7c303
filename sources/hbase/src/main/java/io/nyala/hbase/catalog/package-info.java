/** catalogd's half: it divides scans by region, and creates and drops tables. */
@NullMarked
package io.nyala.hbase.catalog;

import org.jspecify.annotations.NullMarked;
