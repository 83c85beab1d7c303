package io.nyala.storage.write;

import io.nyala.columns.FlatVector;
import java.io.IOException;

/** Writes the rows of one file in some format, into a stream that it was made with. */
public interface FileEncoder {
    /** The most rows in one call. */
    int MAX_ROWS = 1024;

    /** Takes consecutive rows, and keeps no reference to the vectors. */
    void write(FlatVector[] columns, int from, int count) throws IOException;

    /** About how much the file would grow if it were finished now. */
    long bufferedBytes();

    /** About how much heap it holds. */
    long retainedBytes();

    /** Writes all that is left, and closes the stream. */
    void finish() throws IOException;

    /** The length of a CHAR value as files hold it: without its padding. */
    static int unpaddedLength(byte[] data, int start, int length) {
        int kept = length;
        while (kept > 0 && data[start + kept - 1] == ' ') {
            kept--;
        }
        return kept;
    }
}
