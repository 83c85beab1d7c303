/** Tells the log which statement a thread works for. */
@NullMarked
package io.nyala.metadata.log;

import org.jspecify.annotations.NullMarked;
