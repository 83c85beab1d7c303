/**
 * Writes table files with orc-core and parquet-java, so that tests read what other engines write and not what Nyala
 * does. Rows are plain Java values.
 */
@NullMarked
package io.nyala.testing.data;

import org.jspecify.annotations.NullMarked;
