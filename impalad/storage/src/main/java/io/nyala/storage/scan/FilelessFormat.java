package io.nyala.storage.scan;

import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import java.util.concurrent.atomic.LongAdder;

/** A format whose "file" only stands for rows that a server holds. The scan asks no file system about it. */
public interface FilelessFormat extends FileFormat {
    /** What the scan offers to such a format. */
    interface Host {
        /** Real files, for a format that makes its rows from some. */
        ScanFiles files();

        /** A counter of the profile, which all threads of the scan share. */
        LongAdder counter(String name);

        /** Runs something that does not block when the scan ends, or at once if it has. */
        void atEnd(Runnable action);
    }

    /** The loads of its row groups get an input that has buffers, and no bytes. */
    FileFooter open(DataFile standIn, Host host);

    @Override
    default FileFooter readFooter(FileInput input) {
        throw new IllegalStateException(name() + " has no files");
    }
}
