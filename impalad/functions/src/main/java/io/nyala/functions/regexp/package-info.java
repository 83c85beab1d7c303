/**
 * Regular expressions with the syntax and meaning of RE2, on UTF-8 bytes and with no object for each value. A pattern
 * is parsed into a tree and compiled to a program. An automaton that is built as it is needed tells whether it matches,
 * and a simulation of all its paths at once tells where. Neither backtracks.
 */
@NullMarked
package io.nyala.functions.regexp;

import org.jspecify.annotations.NullMarked;
