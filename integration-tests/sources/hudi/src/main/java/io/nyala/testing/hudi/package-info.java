/** Writes Hudi tables with Hudi's own Java client, for tests and the benchmark. */
@NullMarked
package io.nyala.testing.hudi;

import org.jspecify.annotations.NullMarked;
