/** Iceberg tables. */
@NullMarked
package io.nyala.iceberg;

import org.jspecify.annotations.NullMarked;
