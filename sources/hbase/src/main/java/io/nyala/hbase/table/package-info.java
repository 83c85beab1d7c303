/** What the record of a table in the metastore says about HBase: which table it is, and where each column lies. */
@NullMarked
package io.nyala.hbase.table;

import org.jspecify.annotations.NullMarked;
