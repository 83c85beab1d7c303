/**
 * Runs Hive's own metastore server on an embedded Derby database, for the minicluster and for tests. It has a process
 * and a class path of its own, so that Hive's dependencies never meet the daemons'.
 */
@NullMarked
package io.nyala.deploy.metastore;

import org.jspecify.annotations.NullMarked;
