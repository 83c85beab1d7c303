package io.nyala.storage.scan;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.storage.io.CorruptDataException;

/** Names the file, and the column if there is one, in whatever a format's code throws. */
final class ScanErrors {
    private ScanErrors() {}

    static NyalaException inFile(FileRange range, RuntimeException failure) {
        return describe(range, range.file().path(), failure);
    }

    static NyalaException inColumn(FileRange range, String column, RuntimeException failure) {
        return describe(range, "column `" + column + "` of " + range.file().path(), failure);
    }

    private static NyalaException describe(FileRange range, String place, RuntimeException failure) {
        if (failure instanceof NyalaException known) {
            return known.detail().contains(range.file().path())
                    ? known
                    : new NyalaException(known.code(), "cannot read " + place + ": " + known.detail(), known);
        }
        String reason = failure instanceof CorruptDataException ? failure.getMessage() : failure.toString();
        return new NyalaException(
                ErrorCode.CORRUPT_FILE,
                "%s is not valid %s: %s".formatted(place, range.format().name(), reason),
                failure);
    }
}
