/**
 * Finds a query's right answer with DuckDB, and judges another engine's rows against it. It allows for ties under
 * ORDER BY and for the different types that engines give to quotients.
 */
@NullMarked
package io.nyala.testing.oracle;

import org.jspecify.annotations.NullMarked;
