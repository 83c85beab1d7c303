/** The executors' half of the Kudu source: it reads tablets into vectors, and sends changes of rows. */
@NullMarked
package io.nyala.kudu.access;

import org.jspecify.annotations.NullMarked;
