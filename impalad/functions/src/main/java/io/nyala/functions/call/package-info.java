/**
 * What a scalar function is written with: the {@link io.nyala.functions.call.Scalar} annotation, and holders for the
 * values that do not fit a Java primitive. A loop makes its holders once and refills them, so no row allocates.
 */
@NullMarked
package io.nyala.functions.call;

import org.jspecify.annotations.NullMarked;
