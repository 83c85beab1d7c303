package io.nyala.storage.scan;

import io.nyala.storage.format.Continuation;
import io.nyala.storage.format.RowGroup;

/**
 * The unit of a scan's parallel work: one row group of one file, whose rows are numbered from {@code firstRow}.
 *
 * @param share how many of its range's bytes it stands for in the scan's progress
 */
record Morsel(BoundFile file, RowGroup rowGroup, long firstRow, long share) {
    /** Frees the state of one that will not be loaded. */
    void abandon() {
        if (rowGroup instanceof Continuation continuation) {
            continuation.close();
        }
    }
}
