package io.nyala.storage.text;

import io.nyala.metadata.table.TextLayout;
import io.nyala.storage.io.Bytes;

/** Finds where lines start in some bytes of a file, from any place in them. Positions count from their first byte. */
final class LineStarts {
    /** The answer lies beyond the bytes. */
    static final int UNKNOWN = -1;

    private final Delimiters delimiters;
    private final Bytes bytes;
    private final boolean endsFile;

    LineStarts(TextLayout layout, Bytes bytes, boolean endsFile) {
        this.delimiters = Delimiters.of(layout);
        this.bytes = bytes;
        this.endsFile = endsFile;
    }

    /** The start of the first line that starts after {@code position}. The end of the file counts as one. */
    int after(int position) {
        for (int i = position + escapesBefore(position) % 2; i < bytes.length(); i++) {
            byte next = at(i);
            if (next == delimiters.line()) {
                return i + 1;
            } else if (next == delimiters.carriageReturn()) {
                if (i + 1 < bytes.length()) {
                    return at(i + 1) == delimiters.line() ? i + 2 : i + 1;
                }
            } else if (next == delimiters.escape()) {
                i++;
            }
        }
        return endsFile ? bytes.length() : UNKNOWN;
    }

    /** The length of the run of escapes that ends just before {@code position}. */
    int escapesBefore(int position) {
        int start = position;
        while (delimiters.hasEscape() && start > 0 && at(start - 1) == delimiters.escape()) {
            start--;
        }
        return position - start;
    }

    private byte at(int position) {
        return bytes.array()[bytes.offset() + position];
    }
}
