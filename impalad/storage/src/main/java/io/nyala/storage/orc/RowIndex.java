package io.nyala.storage.orc;

import java.util.List;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** A column's statistics and stream positions for every {@code stride} rows of a stripe. It is parsed when first used. */
final class RowIndex {
    private final ColumnStreams streams;
    private final int stride;
    private final long rowCount;
    private @Nullable List<OrcProto.RowIndexEntry> entries;

    RowIndex(ColumnStreams streams, int stride, long rowCount) {
        this.streams = streams;
        this.stride = stride;
        this.rowCount = rowCount;
    }

    int stride() {
        return stride;
    }

    /** One for every stride, or none if the index is missing or does not fit the stripe. */
    List<OrcProto.RowIndexEntry> entries() {
        if (entries == null) {
            List<OrcProto.RowIndexEntry> stored = streams.open(OrcProto.Stream.Kind.ROW_INDEX)
                    .parse(OrcProto.RowIndex.parser(), "a row index")
                    .getEntryList();
            entries = stride > 0 && stored.size() == Math.ceilDiv(rowCount, stride) ? stored : List.of();
        }
        return entries;
    }
}
