/**
 * Measures engines one after another on the same files: a cold pass, warm-up passes, then the median of some runs. A
 * time covers sending a query and fetching all its rows over JDBC, and counts only if the answer is right.
 */
@NullMarked
package io.nyala.benchmark;

import org.jspecify.annotations.NullMarked;
