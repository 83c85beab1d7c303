/** Hudi tables. */
@NullMarked
package io.nyala.hudi;

import org.jspecify.annotations.NullMarked;
