/**
 * What a columnar file format must offer to be scanned: a footer, row groups with statistics, and column readers. A
 * format speaks only of the file's own columns and types, and leaves the table's to the scan.
 */
@NullMarked
package io.nyala.storage.format;

import org.jspecify.annotations.NullMarked;
