package io.nyala.metadata.listing;

import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.filesystem.FileSystemTraits.Trait;
import io.nyala.metadata.filesystem.StoreFault;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** Reads one directory that writers may be changing. It gives all its entries, or none if it is gone. */
record DirectoryReader(FileSystem fileSystem, Path directory) {
    private static final int ATTEMPTS = 5;

    List<FileStatus> entries() throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return readOnce();
            } catch (IOException e) {
                // Hadoop calls a local directory unreadable if it goes between two of its system calls.
                if (StoreFault.of(e) != StoreFault.NOT_FOUND && !isLocal()) {
                    throw e;
                }
                if (isGone()) {
                    return List.of();
                }
                // Then it was one entry that went, or a writer has put a new directory in its place.
                if (attempt == ATTEMPTS) {
                    throw e instanceof FileNotFoundException ? notMissing(e) : e;
                }
            }
        }
    }

    /** Hadoop also reports a local directory as missing if the way to it is barred. */
    private IOException notMissing(IOException failure) {
        return new IOException(
                isLocal() && !Files.exists(onDisk())
                        ? "one of its parents is a file, or may not be entered"
                        : "it exists, but each listing finds a part missing: " + failure.getMessage(),
                failure);
    }

    /** An iterator that has thrown is left behind with all that it gave, since it may skip entries or throw for ever. */
    private List<FileStatus> readOnce() throws IOException {
        List<FileStatus> entries = new ArrayList<>();
        if (FileSystemTraits.of(fileSystem).has(Trait.BLOCK_LOCATIONS)) {
            RemoteIterator<LocatedFileStatus> located = fileSystem.listLocatedStatus(directory);
            while (located.hasNext()) {
                entries.add(located.next());
            }
        } else {
            // Azure's connector may give a directory twice: by its marker, and by the files in it.
            Set<Path> seen = new HashSet<>();
            for (FileStatus entry : fileSystem.listStatus(directory)) {
                if (!entry.isDirectory() || seen.add(entry.getPath())) {
                    entries.add(entry);
                }
            }
        }
        // Hadoop passes over the entries of a local directory that it may read but not enter.
        if (entries.isEmpty() && isLocal() && !Files.isExecutable(onDisk())) {
            throw new AccessDeniedException(directory.toString());
        }
        return entries;
    }

    private boolean isGone() throws IOException {
        return isLocal() ? Files.notExists(onDisk()) : !fileSystem.exists(directory);
    }

    private boolean isLocal() {
        return FileSystemTraits.of(fileSystem).has(Trait.LOCAL_DISK);
    }

    private java.nio.file.Path onDisk() {
        return java.nio.file.Path.of(directory.toUri().getPath());
    }
}
