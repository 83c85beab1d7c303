package io.nyala.storage.io;

/** Some bytes of a file, and the place in memory that they go to. */
record Transfer(long position, byte[] array, int offset, int length) {
    long end() {
        return position + length;
    }

    /** The part between two positions of the file. */
    Transfer between(long from, long to) {
        return new Transfer(from, array, offset + (int) (from - position), (int) (to - from));
    }

    Transfer after(int count) {
        return between(position + count, end());
    }
}
