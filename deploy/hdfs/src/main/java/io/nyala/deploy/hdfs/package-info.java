/**
 * Runs a real NameNode and DataNodes in one process, for the minicluster and for tests. Each DataNode has a loopback
 * address of its own, so that block locality means something on one machine.
 */
@NullMarked
package io.nyala.deploy.hdfs;

import org.jspecify.annotations.NullMarked;
