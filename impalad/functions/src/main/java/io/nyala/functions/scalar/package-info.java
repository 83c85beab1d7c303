/**
 * The built-in scalar functions, operators and casts, each a static method for one row. A class that holds such
 * methods is listed in the registry of {@link io.nyala.functions}.
 */
@NullMarked
package io.nyala.functions.scalar;

import org.jspecify.annotations.NullMarked;
