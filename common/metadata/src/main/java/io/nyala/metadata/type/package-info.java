/**
 * SQL types as the metastore, the planner and the executors all see them. The rules that combine types are with
 * the functions.
 */
@NullMarked
package io.nyala.metadata.type;

import org.jspecify.annotations.NullMarked;
