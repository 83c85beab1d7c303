/**
 * Scalar functions of strings. They work on the bytes, which need not be UTF-8. Those that count or change characters
 * take a byte for a character unless the query's UTF8_MODE is on.
 */
@NullMarked
package io.nyala.functions.text;

import org.jspecify.annotations.NullMarked;
