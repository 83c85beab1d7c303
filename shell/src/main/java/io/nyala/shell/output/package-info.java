/**
 * The forms in which the shell prints a result: tables and lists for people, and delimited rows and JSON for programs.
 * Nothing that a server sends reaches a terminal as a control character.
 */
@NullMarked
package io.nyala.shell.output;

import org.jspecify.annotations.NullMarked;
