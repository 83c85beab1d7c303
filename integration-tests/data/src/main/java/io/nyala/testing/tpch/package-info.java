/**
 * TPC-H's tables and queries, from the Java port of its generator. The quickstart, the integration tests and the
 * benchmark all use them.
 */
@NullMarked
package io.nyala.testing.tpch;

import org.jspecify.annotations.NullMarked;
