/**
 * The engines that the benchmark starts and stops. Each may cache metadata, and none may cache results or data.
 */
@NullMarked
package io.nyala.benchmark.engine;

import org.jspecify.annotations.NullMarked;
