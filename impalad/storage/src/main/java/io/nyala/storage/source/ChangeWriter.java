package io.nyala.storage.source;

import com.google.protobuf.ByteString;
import io.nyala.columns.Batch;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.type.Field;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.storage.format.ReadOptions;
import java.util.List;

/**
 * Takes some of the rows of a statement that changes a table. Calls block, and come from one virtual thread at a time.
 * Batches are borrowed.
 *
 * <p>Rows have the task's columns. Identities have the table's key or, if it has none, the path of the row's file and
 * its position there. A statement names no identity twice.
 */
public interface ChangeWriter extends AutoCloseable {
    /**
     * @param detail that of the table's state
     * @param columns some of the table's, in its order: its key and those that the statement names. All, for MERGE or
     *     if it has no key
     * @param writeId the same for all writers of the statement
     */
    record Task(
            String table,
            ByteString detail,
            ChangeKind kind,
            List<Field> columns,
            String writeId,
            ReadOptions options,
            MemoryTracker memory) {}

    /**
     * @param refused how many rows the store passed over, such as those with a key that it has already
     * @param receipts for the commit, each far below a megabyte
     */
    record Outcome(long refused, List<String> warnings, List<ByteString> receipts) {}

    void insert(Batch rows);

    default void upsert(Batch rows) {
        throw new UnsupportedOperationException("UPSERT");
    }

    default void update(Batch identities, Batch rows) {
        delete(identities);
        insert(rows);
    }

    default void delete(Batch identities) {
        throw new UnsupportedOperationException("DELETE");
    }

    Outcome finish();

    /** Frees what it holds. Unless it has finished, it also deletes the files that it has written. */
    @Override
    void close();
}
