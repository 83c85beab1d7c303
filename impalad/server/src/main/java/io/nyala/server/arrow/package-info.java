/** Nyala's types and batches in Apache Arrow's streaming format. Arrow's library writes the headers, and the values are copied straight from vectors. */
@NullMarked
package io.nyala.server.arrow;

import org.jspecify.annotations.NullMarked;
