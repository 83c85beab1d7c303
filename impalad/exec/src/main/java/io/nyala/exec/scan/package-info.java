/**
 * The scan operator. It turns a plan's predicates and the joins' runtime filters into filters of rows and into domains
 * to skip by, and hands the storage layer's batches to a pipeline.
 */
@NullMarked
package io.nyala.exec.scan;

import org.jspecify.annotations.NullMarked;
