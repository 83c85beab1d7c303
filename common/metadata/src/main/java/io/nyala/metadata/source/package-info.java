/**
 * What catalogd asks of a table format or a key-value store, and what it offers to one. The protocol is explained in
 * {@code source.proto}, and the executors' half is in {@code io.nyala.storage.source}.
 */
@NullMarked
package io.nyala.metadata.source;

import org.jspecify.annotations.NullMarked;
