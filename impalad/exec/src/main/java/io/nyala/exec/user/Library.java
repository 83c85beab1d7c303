package io.nyala.exec.user;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.function.UserCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A local copy of one version of one function's jar, and its class loader. */
final class Library {
    private static final Logger log = LoggerFactory.getLogger(Library.class);
    private static final List<String> SHARED = List.of("java.", "org.apache.hadoop.", "org.apache.hive.", "org.slf4j.");

    record Key(String database, String function, String location, long length, long modified) {
        static Key of(UserCode code) {
            return new Key(code.database(), code.function(), code.location(), code.length(), code.modified());
        }

        boolean isVersionOf(Key other) {
            return database.equals(other.database)
                    && function.equals(other.function)
                    && location.equals(other.location);
        }
    }

    private final Key key;
    private @Nullable Path copy;
    private @Nullable ChildFirstLoader loader;

    // These two are guarded by the UserLibraries.
    int users;
    long lastUsedNanos;

    Library(Key key) {
        this.key = key;
    }

    /** Blocks while the first caller fetches the jar. */
    synchronized ClassLoader loader(FileSystems fileSystems, ClassLoader parent) {
        if (loader == null) {
            try {
                Path jar = copy != null ? copy : Files.createTempFile("nyala-udf-", ".jar");
                copy = jar;
                fetch(fileSystems, jar);
                loader = new ChildFirstLoader(key.database + "." + key.function, List.of(jar), parent, SHARED);
            } catch (ZipException _) {
                throw new NyalaException(ErrorCode.CORRUPT_FILE, key.location + " is not a jar");
            } catch (IOException e) {
                throw FileErrors.translate("fetch", key.location, e);
            }
        }
        return loader;
    }

    private void fetch(FileSystems fileSystems, Path jar) throws IOException {
        var source = new org.apache.hadoop.fs.Path(key.location);
        FileSystem fileSystem = fileSystems.forPath(source);
        try (InputStream in = fileSystem.open(source);
                OutputStream out = Files.newOutputStream(jar)) {
            in.transferTo(out);
        }
        // All hosts must run the code that the coordinator has typed the query by.
        FileStatus status = fileSystem.getFileStatus(source);
        if (status.getLen() != key.length || status.getModificationTime() != key.modified) {
            throw new NyalaException(ErrorCode.FILE_CHANGED, key.location + " changed while the query started");
        }
        // A class loader would pass over a damaged jar in silence.
        new ZipFile(jar.toFile()).close();
    }

    synchronized void close() {
        try {
            if (loader != null) {
                loader.close();
            }
            if (copy != null) {
                Files.deleteIfExists(copy);
            }
        } catch (IOException e) {
            log.warn("Cannot remove the copy of {}", key.location, e);
        }
    }
}
