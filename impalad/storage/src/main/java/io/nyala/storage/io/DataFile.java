package io.nyala.storage.io;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/**
 * One version of a file, as it was listed.
 *
 * @param modificationTime milliseconds since 1970, or 0 if that is not known
 * @param version an object store's name for its contents, or empty
 */
public record DataFile(String path, long length, long modificationTime, String version) {
    public DataFile(String path, long length, long modificationTime) {
        this(path, length, modificationTime, "");
    }

    /** Fails if what a store says of the file now differs from the listing. */
    void checkIs(long lengthNow, boolean hasSameTime) {
        if (lengthNow != length) {
            throw changed("it has %d bytes and had %d".formatted(lengthNow, length));
        }
        if (modificationTime != 0 && !hasSameTime) {
            throw changed("it has another modification time");
        }
    }

    NyalaException endsEarly() {
        return changed("it is shorter than its " + length + " bytes");
    }

    private NyalaException changed(String how) {
        return new NyalaException(
                ErrorCode.FILE_CHANGED, "%s has changed since it was listed: %s".formatted(path, how));
    }
}
