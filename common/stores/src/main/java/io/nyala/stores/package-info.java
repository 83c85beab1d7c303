/** What Nyala asks of the vendors' connectors beyond Hadoop's API. No daemon's code depends on this module. */
@NullMarked
package io.nyala.stores;

import org.jspecify.annotations.NullMarked;
