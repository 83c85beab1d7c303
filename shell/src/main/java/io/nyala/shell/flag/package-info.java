/**
 * impala-shell's command line and configuration files. The parser is the shell's own, since it must have the habits of
 * Python's optparse, share its table with the files, and cost next to nothing at each start.
 */
@NullMarked
package io.nyala.shell.flag;

import org.jspecify.annotations.NullMarked;
