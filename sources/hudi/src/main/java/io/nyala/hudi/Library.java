package io.nyala.hudi;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.Secrets;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.apache.hudi.common.table.HoodieTableConfig;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.storage.StorageConfiguration;
import org.apache.hudi.storage.hadoop.HadoopStorageConfiguration;

/** The way into Hudi's library. */
public final class Library {
    private final StorageConfiguration<?> settings;

    public Library(FileSystems fileSystems) {
        settings = new HadoopStorageConfiguration(fileSystems.configuration(), /* copy= */ true);
        // parquet-java's vectored reads of local files sometimes never end.
        settings.set("parquet.hadoop.vectored.io.enabled", "false");
    }

    /** Reads the table's properties. Its timeline is read once, when it is first wanted. */
    public HoodieTableMetaClient open(String basePath) {
        HoodieTableMetaClient table = HoodieTableMetaClient.builder()
                .setConf(settings)
                .setBasePath(basePath)
                .setLoadActiveTimelineOnLoad(false)
                .build();
        // The library would take a table from before there were versions for one of the latest.
        table.getTableConfig().getProps().putIfAbsent(HoodieTableConfig.VERSION.key(), "0");
        return table;
    }

    /** Runs work that calls the library, and names the table and the cause if it fails. */
    public static <T> T call(String basePath, Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw translate(basePath, e);
        }
    }

    private static NyalaException translate(String basePath, Exception failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            if (cause instanceof NyalaException own) {
                return own;
            } else if (cause instanceof InterruptedException) {
                Thread.currentThread().interrupt();
                return new NyalaException(ErrorCode.CANCELLED, "interrupted while reading " + basePath, failure);
            } else if (cause instanceof UnsupportedOperationException) {
                return new NyalaException(
                        ErrorCode.NOT_SUPPORTED,
                        "cannot read the Hudi table at " + basePath + ": " + cause.getMessage(),
                        failure);
            } else if (cause instanceof IOException io) {
                return FileErrors.translate("read the Hudi table at", basePath, io);
            }
        }
        String reason = root.equals(failure) ? failure.toString() : failure.getMessage() + ": " + root;
        return new NyalaException(
                ErrorCode.INVALID_METADATA,
                Secrets.hide("cannot read the Hudi table at " + basePath + ": " + reason),
                failure);
    }
}
