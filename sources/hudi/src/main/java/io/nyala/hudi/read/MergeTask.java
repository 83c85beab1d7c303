package io.nyala.hudi.read;

import io.nyala.hudi.Details;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.ScanFiles;
import java.util.List;

/** A file group with logs, as one scan wants it. */
record MergeTask(Details.Table table, Details.Slice slice, List<Field> columns, ReadOptions options, ScanFiles files) {
    long logBytes() {
        return slice.logs().stream().mapToLong(Details.File::length).sum();
    }
}
