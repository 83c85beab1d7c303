/**
 * Runs Hive's UDF and GenericUDF classes. This module and hive-exec are loaded apart from the rest of impalad, when
 * a function is first used.
 */
@NullMarked
package io.nyala.hive;

import org.jspecify.annotations.NullMarked;
