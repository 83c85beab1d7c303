/**
 * Turns a query's conditions into ranges of row keys and filters on cells. These may let too many rows through, since
 * the query tests them again, but never too few.
 */
@NullMarked
package io.nyala.hbase.pushdown;

import org.jspecify.annotations.NullMarked;
