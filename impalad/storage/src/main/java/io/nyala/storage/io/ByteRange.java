package io.nyala.storage.io;

/** Some consecutive bytes of a file. */
public record ByteRange(long offset, long length) {
    public long end() {
        return offset + length;
    }

    public long middle() {
        return offset + length / 2;
    }

    public boolean contains(long position) {
        return position >= offset && position - offset < length;
    }

    /** False also for a negative offset or length, as a damaged footer may give. */
    public boolean liesWithin(long fileLength) {
        return offset >= 0 && length >= 0 && length <= fileLength - offset;
    }
}
