/**
 * Analytic functions. Rows are sorted by partition and order, gathered into runs of whole partitions, and given their
 * results one batch at a time. Aggregates over frames use the accumulators of GROUP BY, through a segment tree.
 */
@NullMarked
package io.nyala.exec.window;

import org.jspecify.annotations.NullMarked;
