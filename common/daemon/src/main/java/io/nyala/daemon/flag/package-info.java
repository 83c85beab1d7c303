/**
 * Typed start-up flags in the syntax of gflags. A flag is declared once, and its parsing, its errors and its lines in
 * {@code --help} all come from that declaration.
 */
@NullMarked
package io.nyala.daemon.flag;

import org.jspecify.annotations.NullMarked;
