/**
 * Kudu tables, through Kudu's own client. This package holds what both halves use, so it knows nothing of vectors: the
 * half for catalogd is in {@code catalog}, and the one for the executors in {@code access}.
 */
@NullMarked
package io.nyala.kudu;

import org.jspecify.annotations.NullMarked;
