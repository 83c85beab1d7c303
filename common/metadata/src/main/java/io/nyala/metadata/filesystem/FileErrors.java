package io.nyala.metadata.filesystem;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;

/** Turns a store's failures into errors that name the path. */
public final class FileErrors {
    private FileErrors() {}

    /** The action is a verb, as in "cannot {@code list} hdfs://…". */
    public static NyalaException translate(String action, String path, IOException failure) {
        String subject = "cannot " + action + " " + path + ": ";
        return switch (failure) {
            case FileNotFoundException _, NoSuchFileException _ ->
                new NyalaException(ErrorCode.FILE_NOT_FOUND, subject + "it does not exist", failure);
            case AccessControlException _, AccessDeniedException _ ->
                new NyalaException(ErrorCode.IO_ERROR, subject + "permission denied", failure);
            case ChecksumException _ -> new NyalaException(ErrorCode.CORRUPT_FILE, subject + reason(failure), failure);
            case UnsupportedFileSystemException _ ->
                new NyalaException(ErrorCode.NOT_SUPPORTED, subject + reason(failure), failure);
            default -> new NyalaException(ErrorCode.IO_ERROR, subject + reason(failure), failure);
        };
    }

    /** Hadoop's remote exceptions carry the server's stack trace after their first line. */
    private static String reason(IOException failure) {
        String message = failure.getMessage();
        String firstLine = message == null ? "" : message.lines().findFirst().orElse("");
        return firstLine.isBlank() ? failure.getClass().getSimpleName() : firstLine;
    }
}
