/**
 * The bounded cache of tables that catalogd and the coordinators each keep. It settles the race between a load and
 * an invalidation in one place.
 */
@NullMarked
package io.nyala.metadata.cache;

import org.jspecify.annotations.NullMarked;
