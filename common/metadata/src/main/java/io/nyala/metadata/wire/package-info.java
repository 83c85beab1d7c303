/**
 * Descriptors as they travel from catalogd to a coordinator, and the scopes of catalog changes. The protocol is
 * explained in {@code catalog.proto}.
 */
@NullMarked
package io.nyala.metadata.wire;

import org.jspecify.annotations.NullMarked;
