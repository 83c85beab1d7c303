/** Estimates of tables that have no statistics, from their footers and a sample of their rows. */
@NullMarked
package io.nyala.server.sampling;

import org.jspecify.annotations.NullMarked;
