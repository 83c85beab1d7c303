/** Hudi tables: what the half in catalogd and the half in the executors both need. */
@NullMarked
package io.nyala.hudi;

import org.jspecify.annotations.NullMarked;
