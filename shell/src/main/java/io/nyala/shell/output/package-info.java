/**
 * The forms in which the shell prints a result: a boxed table for people, and delimited rows for programs.
 */
@NullMarked
package io.nyala.shell.output;

import org.jspecify.annotations.NullMarked;
