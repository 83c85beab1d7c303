/** LIKE and ILIKE. A pattern is compiled once for each call site, and no match backtracks. */
@NullMarked
package io.nyala.functions.pattern;

import org.jspecify.annotations.NullMarked;
