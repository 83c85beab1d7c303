/** Writes data files and position deletes with Nyala's encoders, for catalogd to commit. */
@NullMarked
package io.nyala.iceberg.write;

import org.jspecify.annotations.NullMarked;
