package io.nyala.hudi.read;

import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.ScanFiles;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.scan.FilelessFormat;
import java.util.function.Function;

/** The rows that the logs of a file group bring. */
record MergedLogs(Function<ScanFiles, Merge> merge) implements FilelessFormat {
    @Override
    public String name() {
        return "Hudi log";
    }

    @Override
    public FileFooter open(DataFile standIn, Host host) {
        return merge.apply(host.files()).logRows();
    }
}
