package io.nyala.metadata.filesystem;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The changes that writing a table makes to a file system. Every call blocks, and a failure names its path. */
public final class WritableStore {
    /** The same calls as one kind of store takes them. */
    interface Operations {
        OutputStream create(Path file) throws IOException;

        boolean exists(Path path) throws IOException;

        void makeDirectories(Path directory) throws IOException;

        void move(Path from, Path to) throws IOException;

        void delete(Path path) throws IOException;

        boolean deleteIfEmpty(Path directory) throws IOException;
    }

    private interface Call<T> {
        T run() throws IOException;
    }

    private interface Change {
        void run() throws IOException;
    }

    private final Operations operations;

    private WritableStore(Operations operations) {
        this.operations = operations;
    }

    /** The store that holds a path. */
    public static WritableStore of(FileSystems fileSystems, Path path) {
        FileSystem fileSystem = fileSystems.forPath(path);
        return new WritableStore(
                FileSystemTraits.of(fileSystem).isLocalDisk()
                        ? new DiskOperations()
                        : new HadoopOperations(fileSystem));
    }

    /** A new file in a directory that exists. */
    public OutputStream create(Path file) {
        return call("create", file, () -> operations.create(file));
    }

    public boolean exists(Path path) {
        return call("look up", path, () -> operations.exists(path));
    }

    public void makeDirectories(Path directory) {
        change("create", directory, () -> operations.makeDirectories(directory));
    }

    /** Moves a file to a path that is free, in a directory that exists. */
    public void move(Path from, Path to) {
        change("move " + from + " to", to, () -> operations.move(from, to));
    }

    /** Deletes a file, or a directory with the files in it, if it exists. */
    public void delete(Path path) {
        change("delete", path, () -> operations.delete(path));
    }

    /** Returns whether the directory was there, and empty. */
    public boolean deleteIfEmpty(Path directory) {
        return call("delete", directory, () -> operations.deleteIfEmpty(directory));
    }

    private static void change(String action, Path path, Change change) {
        call(action, path, () -> {
            change.run();
            return true;
        });
    }

    private static <T> T call(String action, Path path, Call<T> call) {
        try {
            return call.run();
        } catch (IOException e) {
            throw FileErrors.translate(action, path.toString(), e);
        }
    }
}
