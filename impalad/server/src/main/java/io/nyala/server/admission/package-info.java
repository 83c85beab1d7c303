/** Decides whether a query runs, waits or is refused, by the limits of its pool and the memory of its hosts. */
@NullMarked
package io.nyala.server.admission;

import org.jspecify.annotations.NullMarked;
