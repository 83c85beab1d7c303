/**
 * What the shell understands of the text that it is given: where statements end, which are its own commands, and where
 * variables and secrets are. To parse SQL is left to the server.
 */
@NullMarked
package io.nyala.shell.syntax;

import org.jspecify.annotations.NullMarked;
