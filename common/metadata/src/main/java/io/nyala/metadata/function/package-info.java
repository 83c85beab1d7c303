/**
 * Descriptors of users' own functions: what the metastore keeps of one, and what an executor needs to run it.
 */
@NullMarked
package io.nyala.metadata.function;

import org.jspecify.annotations.NullMarked;
