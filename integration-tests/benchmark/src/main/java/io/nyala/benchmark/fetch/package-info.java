/** Clients that read every value of a large result, and sum them up so that the result can be checked. */
@NullMarked
package io.nyala.benchmark.fetch;

import org.jspecify.annotations.NullMarked;
