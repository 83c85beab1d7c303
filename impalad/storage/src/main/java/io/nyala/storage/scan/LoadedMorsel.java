package io.nyala.storage.scan;

import io.nyala.storage.format.Complaint;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.Buffers;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A morsel with its bytes in memory. It has no data if the scan needs none of the file's columns.
 *
 * @param rowCount how many of its first rows are to be read
 */
record LoadedMorsel(Morsel morsel, long rowCount, @Nullable RowGroupData data, Buffers buffers)
        implements AutoCloseable {
    /** What can be loaded only now that this has been. */
    Optional<Morsel> continuation() {
        return Optional.ofNullable(data)
                .flatMap(RowGroupData::continuation)
                .map(rest -> new Morsel(morsel.file(), rest, morsel.firstRow(), morsel.share()));
    }

    /** The part of the morsel's share that so many of its rows make up. Of a chain, the last morsel has it all. */
    long shareOf(long rows) {
        if (continuation().isPresent()) {
            return 0;
        }
        return rows >= rowCount ? morsel.share() : (long) ((double) rows / (double) rowCount * (double) morsel.share());
    }

    List<Complaint> takeComplaints() {
        return data == null ? List.of() : data.takeComplaints();
    }

    @Override
    public void close() {
        buffers.close();
    }
}
