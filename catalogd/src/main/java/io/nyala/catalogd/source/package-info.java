/** The table formats and key-value stores that catalogd finds on its class path, and the statements that are theirs. */
@NullMarked
package io.nyala.catalogd.source;

import org.jspecify.annotations.NullMarked;
