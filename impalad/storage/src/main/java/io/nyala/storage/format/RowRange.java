package io.nyala.storage.format;

/** The rows of a row group from {@code start} up to but not including {@code end}. */
public record RowRange(long start, long end) {}
