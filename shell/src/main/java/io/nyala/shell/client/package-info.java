/**
 * A small HiveServer2 client over plain Thrift. It hands out values as the text that the shell prints, and starts much
 * faster than a JDBC driver.
 */
@NullMarked
package io.nyala.shell.client;

import org.jspecify.annotations.NullMarked;
