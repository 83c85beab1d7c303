package io.nyala.storage.acid;

import io.nyala.metadata.table.FileDescriptor;
import io.nyala.storage.io.DataFile;

/**
 * Turns paths below a partition's directory into whole ones, and back.
 *
 * @param directory ends in a slash
 */
record PartitionFiles(String directory) {
    PartitionFiles {
        directory = directory.endsWith("/") ? directory : directory + "/";
    }

    DataFile dataFile(FileDescriptor file) {
        return new DataFile(directory + file.relativePath(), file.length(), file.modificationTime(), file.version());
    }

    String relativePath(DataFile file) {
        return file.path().substring(directory.length());
    }
}
