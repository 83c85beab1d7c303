package io.nyala.storage.text;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TextLayout;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Delimited text. A file says nothing about itself, so its columns are the table's.
 *
 * @param abortOnError whether a field that is no value of its type fails the query, or is NULL with a warning
 * @param pieceLength the bytes that one thread reads at a time
 */
public record TextFormat(TextLayout layout, List<Field> columns, boolean abortOnError, int pieceLength)
        implements FileFormat {
    /** A little under a power of two, so that a piece and the rest of its last line fill one pooled buffer. */
    private static final int PIECE_LENGTH = (4 << 20) - (64 << 10);

    private static final int HEAP_BYTES_PER_ENTRY = 100;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
    private static final Pattern COMPRESSED =
            Pattern.compile("\\.(gz|bz2|deflate|snappy|zstd?|lz4|lzo|lzo_deflate)$", Pattern.CASE_INSENSITIVE);

    public TextFormat(TextLayout layout, List<Field> columns, boolean abortOnError) {
        this(layout, columns, abortOnError, PIECE_LENGTH);
    }

    @Override
    public String name() {
        return "text";
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        Matcher compressed = COMPRESSED.matcher(input.file().path());
        if (compressed.find()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, "compressed text files (" + compressed.group() + ") are not supported");
        }
        long firstRow = firstRow(input);
        long fileLength = input.file().length();
        List<RowGroup> pieces = new ArrayList<>();
        for (long start = firstRow; start < fileLength; start += pieceLength) {
            pieces.add(new Piece(this, new ByteRange(start, Math.min(pieceLength, fileLength - start)), firstRow));
        }
        return new FileFooter(
                columns.stream().map(TextFormat::column).toList(),
                pieces,
                (long) HEAP_BYTES_PER_ENTRY * (pieces.size() + columns.size()));
    }

    private static FileColumn column(Field field) {
        if (field.type().isNested()) {
            return FileColumn.unreadable(field.name(), "text");
        }
        // The scan cuts and pads CHAR and VARCHAR, as it does for every format.
        return FileColumn.of(field.name(), field.type().isText() ? SqlType.STRING : field.type());
    }

    /** Where the rows begin, after the byte order mark and the header. */
    private long firstRow(FileInput input) {
        long fileLength = input.file().length();
        for (long length = Piece.MARGIN; ; length *= 4) {
            Bytes head = input.read(new ByteRange(0, Math.min(length, fileLength)));
            LineStarts lines = new LineStarts(layout, head, head.length() == fileLength);
            int marked = Math.min(head.length(), BYTE_ORDER_MARK.length);
            int start = Arrays.equals(head.array(), 0, marked, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length) ? marked : 0;
            for (int line = 0; line < layout.headerLines() && start != LineStarts.UNKNOWN; line++) {
                if (start == fileLength) {
                    break;
                }
                start = lines.after(start);
            }
            if (start != LineStarts.UNKNOWN) {
                return start;
            }
        }
    }
}
