/**
 * {@code get_json_object}: one pass over a document checks it and finds the values of a path, with no tree and no
 * recursion. What is valid, and how values are written, follows RapidJSON, which Impala uses.
 */
@NullMarked
package io.nyala.functions.json;

import org.jspecify.annotations.NullMarked;
