/** Reads an Iceberg table's files with Nyala's readers: by field id, and without their deleted rows. */
@NullMarked
package io.nyala.iceberg.read;

import org.jspecify.annotations.NullMarked;
