package io.nyala.metadata.filesystem;

import io.nyala.metadata.filesystem.FileSystemTraits.Trait;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryNotEmptyException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsAction;

/** Changes files through Hadoop, which reports some failures only by returning false. */
record HadoopOperations(FileSystem fileSystem) implements WritableStore.Operations {
    @Override
    public OutputStream create(Path file) throws IOException {
        return fileSystem.createFile(file).overwrite(false).build();
    }

    @Override
    public OutputStream overwrite(Path file) throws IOException {
        return fileSystem.createFile(file).overwrite(true).build();
    }

    /** Only a real file system knows: object stores make up their files' permissions. */
    @Override
    public void checkWritable(Path directory) throws IOException {
        if (FileSystemTraits.of(fileSystem).has(Trait.PERMISSIONS)) {
            fileSystem.access(directory, FsAction.WRITE);
        }
    }

    @Override
    public boolean isSpecial(Path path) {
        return false;
    }

    @Override
    public void makeDirectories(Path directory) throws IOException {
        check(fileSystem.mkdirs(directory));
    }

    @Override
    public void move(Path from, Path to) throws IOException {
        check(fileSystem.rename(from, to));
    }

    @Override
    public void delete(Path path) throws IOException {
        check(fileSystem.delete(path, /* recursive= */ true) || !fileSystem.exists(path));
    }

    @Override
    public boolean deleteIfEmpty(Path directory) throws IOException {
        try {
            return fileSystem.listStatus(directory).length == 0 && fileSystem.delete(directory, /* recursive= */ false);
        } catch (FileNotFoundException | PathIsNotEmptyDirectoryException | DirectoryNotEmptyException _) {
            return false;
        }
    }

    private static void check(boolean succeeded) throws IOException {
        if (!succeeded) {
            throw new IOException("the file system refused");
        }
    }
}
