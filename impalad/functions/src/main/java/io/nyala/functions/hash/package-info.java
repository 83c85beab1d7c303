/** Hash functions of bytes that must give the same numbers as Impala's. */
@NullMarked
package io.nyala.functions.hash;

import org.jspecify.annotations.NullMarked;
