package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.exec.filter.RuntimeFilterProbe;
import io.nyala.storage.scan.RowFilter;

/** A runtime filter on one column. The join removes the same rows, so the scan may give it up. */
record JoinKeyFilter(int column, RuntimeFilterProbe probe) implements RowFilter {
    @Override
    public int[] columns() {
        return new int[] {column};
    }

    @Override
    public int select(Batch batch, int[] rows) {
        return probe.select(batch.column(column), rows);
    }

    @Override
    public boolean isOptional() {
        return true;
    }
}
