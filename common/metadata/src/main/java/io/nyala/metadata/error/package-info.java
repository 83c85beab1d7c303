/**
 * The one exception that a statement fails with, and its stable codes. A code's kind says whose fault it is.
 */
@NullMarked
package io.nyala.metadata.error;

import org.jspecify.annotations.NullMarked;
