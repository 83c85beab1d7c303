/**
 * The interfaces behind which users' classes run. Their implementation for Hive's UDFs is not on impalad's class
 * path, and is found with a {@link java.util.ServiceLoader} in a class loader of its own.
 */
@NullMarked
package io.nyala.functions.user;

import org.jspecify.annotations.NullMarked;
