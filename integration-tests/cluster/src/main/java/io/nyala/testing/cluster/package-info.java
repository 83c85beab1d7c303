/**
 * What integration tests need: a cluster of real processes on free ports, Hive's own JDBC driver to query it, and a
 * way to its profiles, metrics and file system.
 */
@NullMarked
package io.nyala.testing.cluster;

import org.jspecify.annotations.NullMarked;
