/**
 * Finds the data files below a table's or a partition's directory, with their block locations. A listing is complete
 * or it fails: only a directory that no longer exists counts as empty.
 */
@NullMarked
package io.nyala.metadata.listing;

import org.jspecify.annotations.NullMarked;
