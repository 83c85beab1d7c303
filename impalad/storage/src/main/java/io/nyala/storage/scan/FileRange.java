package io.nyala.storage.scan;

import io.nyala.columns.Value;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import java.util.List;

/** A part of a file to scan. It owns the row groups whose middle byte lies in it. */
public record FileRange(DataFile file, FileFormat format, ByteRange bytes, List<Value> partitionValues) {
    public FileRange {
        partitionValues = List.copyOf(partitionValues);
    }

    /** What it counts for in a scan's progress. */
    long weight() {
        return Math.max(1, bytes.length());
    }

    public static FileRange whole(DataFile file, FileFormat format) {
        return new FileRange(file, format, new ByteRange(0, file.length()), List.of());
    }
}
