/**
 * The command-line client, with impala-shell's flags. Results go to standard output and everything else to standard
 * error, so that scripts can read the rows.
 */
@NullMarked
package io.nyala.shell;

import org.jspecify.annotations.NullMarked;
