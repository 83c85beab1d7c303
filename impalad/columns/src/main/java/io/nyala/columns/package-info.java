/**
 * Columns of values in primitive arrays, and batches of them. A batch that is handed on is borrowed: its producer
 * may overwrite the arrays when it is next called, so whoever keeps rows copies them with a builder.
 */
@NullMarked
package io.nyala.columns;

import org.jspecify.annotations.NullMarked;
