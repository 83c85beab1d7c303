/** HBase tables. */
@NullMarked
package io.nyala.hbase;

import org.jspecify.annotations.NullMarked;
