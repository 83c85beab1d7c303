package io.nyala.storage.source;

import com.google.protobuf.ByteString;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.table.Serde;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.Storage;

/** The executors' half of a table format or a key-value store. All queries share one. */
public interface SourceAccess {
    /** Found by {@link java.util.ServiceLoader}. It should load none of its library's classes until it is opened. */
    interface Provider {
        SourceKind kind();

        /** Called when the first such table is used. It must not block. */
        SourceAccess open(FileSystems fileSystems, Storage storage);
    }

    /**
     * One host's share of a scan. The columns of a footer are matched to the table's by name.
     *
     * @param detail that of the table's state
     */
    record Reading(String table, ByteString detail, ScanSpec spec) {}

    interface Reader {
        /** The format of the files of a piece that catalogd's half has planned. */
        FileFormat format(Serde serde, ByteString detail);
    }

    /** Neither this nor the reader may block: that is for the format's {@code open} and the row groups' {@code load}. */
    Reader reader(Reading scan);

    /** May block. */
    default ChangeWriter writer(ChangeWriter.Task task) {
        throw new NyalaException(ErrorCode.NOT_SUPPORTED, "cannot write " + task.table());
    }
}
