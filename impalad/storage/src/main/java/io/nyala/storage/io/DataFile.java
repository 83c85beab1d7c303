package io.nyala.storage.io;

/**
 * One version of a file, as it was listed.
 *
 * @param modificationTime milliseconds since 1970, or 0 if that is not known
 */
public record DataFile(String path, long length, long modificationTime) {}
