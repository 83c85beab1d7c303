package io.nyala.hudi.read;

import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.io.FileInput;
import io.nyala.storage.source.DeletedPositions;
import java.util.function.Function;

/** A base file without the rows that its logs supersede. */
record MergedBase(FileFormat stored, Function<ScanFiles, Merge> merge) implements FileFormat {
    @Override
    public String name() {
        return stored.name();
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        throw new IllegalStateException("the rows of a base file depend on its logs");
    }

    @Override
    public FileFooter open(DataFile file, ScanFiles files) {
        FileFooter footer = files.footer(file, stored);
        return new FileFooter(
                footer.columns(),
                DeletedPositions.removeFrom(
                        footer.rowGroups(), merge.apply(files).superseded()),
                footer.retainedBytes());
    }
}
