/** catalogd's half: finds a table's metadata, plans its scans, and makes every change as one of Iceberg's commits. */
@NullMarked
package io.nyala.iceberg.catalog;

import org.jspecify.annotations.NullMarked;
