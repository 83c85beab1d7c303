/** Kudu tables. */
@NullMarked
package io.nyala.kudu;

import org.jspecify.annotations.NullMarked;
