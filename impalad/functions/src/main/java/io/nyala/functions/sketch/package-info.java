/**
 * The sketches of Apache DataSketches, with the sizes and hashing of Impala and Hive, so that each engine reads what
 * the others wrote; and the scalar functions on them. An empty string is no sketch, as NULL is.
 */
@NullMarked
package io.nyala.functions.sketch;

import org.jspecify.annotations.NullMarked;
