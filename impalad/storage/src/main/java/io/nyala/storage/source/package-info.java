/**
 * What executors ask of a table format or a key-value store, and the parts from which its readers are built. catalogd's
 * half is in {@code io.nyala.metadata.source}.
 */
@NullMarked
package io.nyala.storage.source;

import org.jspecify.annotations.NullMarked;
