package io.nyala.hbase.catalog;

import io.nyala.hbase.pushdown.ByteRanges;
import io.nyala.metadata.table.FileDescriptor.Replica;
import java.util.List;

/** A region, with estimates of what it holds. It has at least one row, since none would pass for a fact. */
record Region(String name, ByteRanges keys, List<Replica> replicas, long bytes, long rows) {
    Region {
        rows = Math.max(1, rows);
    }

    Region withRows(long count) {
        return new Region(name, keys, replicas, bytes, count);
    }
}
