package io.nyala.hudi.catalog;

import io.nyala.metadata.table.FileDescriptor;
import java.util.List;
import java.util.Optional;

/**
 * The files that hold the rows of one file group in one snapshot.
 *
 * @param instant the last that the name of one of them tells
 */
record Slice(String fileGroup, String instant, Optional<FileDescriptor> base, List<FileDescriptor> logs) {}
