/**
 * Loads tables on first use, keeps them, and tells coordinators when theirs are stale. No lock is held while a table
 * loads, so a slow table delays no other.
 */
@NullMarked
package io.nyala.catalogd.cache;

import org.jspecify.annotations.NullMarked;
