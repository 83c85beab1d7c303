/**
 * Scans files of any format as a table: matches and converts columns, skips row groups by their statistics, and
 * decodes each column only for the rows that have passed the filters so far. Threads share a scan one row group at
 * a time.
 */
@NullMarked
package io.nyala.storage.scan;

import org.jspecify.annotations.NullMarked;
