package io.nyala.storage.io;

/** A slice of an array that has at least {@link Buffers#PADDING} bytes after the slice's end. */
public record Bytes(byte[] array, int offset, int length) {
    public static final Bytes EMPTY = new Bytes(new byte[Buffers.PADDING], 0, 0);

    public int end() {
        return offset + length;
    }

    /** A part of this slice. Its bounds may come from a file, and are checked. */
    public Bytes slice(long from, long count) {
        if (from < 0 || count < 0 || count > length - from) {
            throw new CorruptDataException("%d bytes at %d do not lie within %d bytes".formatted(count, from, length));
        }
        return new Bytes(array, offset + (int) from, (int) count);
    }

    public Bytes from(long start) {
        return slice(start, length - start);
    }
}
