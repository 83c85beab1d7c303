/**
 * The immutable syntax tree: what a statement says, before any name is resolved. Names are in lower case, and what
 * an error may point at carries its position.
 */
@NullMarked
package io.nyala.sql.tree;

import org.jspecify.annotations.NullMarked;
