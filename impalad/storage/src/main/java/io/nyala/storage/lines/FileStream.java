package io.nyala.storage.lines;

import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.BulkStream;
import io.nyala.storage.io.FileInput;

/** A file's bytes from some place to the last. It keeps its place while the file is closed and opened again. */
final class FileStream extends BulkStream {
    private static final int DISK_BUFFER_BYTES = 512 << 10;
    private static final int REMOTE_BUFFER_BYTES = 4 << 20;

    private final int bufferLength;
    private final long fileLength;
    private final byte[] buffer;
    private FileInput input;
    private long fetched;
    private int position;
    private int limit;

    FileStream(FileInput input, long offset, Buffers buffers) {
        this.input = input;
        fileLength = input.file().length();
        fetched = offset;
        bufferLength = (input.isRemote() ? REMOTE_BUFFER_BYTES : DISK_BUFFER_BYTES) - Buffers.PADDING;
        buffer = buffers.take(Math.min(bufferLength, fileLength));
    }

    void resume(FileInput reopened) {
        input = reopened;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        if (position == limit) {
            if (fetched == fileLength) {
                return -1;
            } else if (length >= bufferLength) {
                return fetch(target, offset, length);
            }
            limit = fetch(buffer, 0, bufferLength);
            position = 0;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(buffer, position, target, offset, count);
        position += count;
        return count;
    }

    private int fetch(byte[] target, int offset, int length) {
        int count = (int) Math.min(length, fileLength - fetched);
        input.read(fetched, target, offset, count);
        fetched += count;
        return count;
    }
}
