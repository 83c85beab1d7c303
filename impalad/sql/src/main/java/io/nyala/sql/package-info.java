/**
 * Turns SQL text into a syntax tree, through {@link io.nyala.sql.SqlParser}. ANTLR's parse tree stays inside this
 * package: the builders translate it, and refuse what is nested too deeply.
 */
@NullMarked
package io.nyala.sql;

import org.jspecify.annotations.NullMarked;
