package io.nyala.iceberg.write;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.iceberg.Details;
import io.nyala.iceberg.TableDetail;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.storage.source.ChangeWriter;
import java.util.List;
import org.apache.iceberg.Schema;

/** Writes new rows as data files, and deletions as position deletes. The files count only once catalogd commits them. */
public final class IcebergWriter implements ChangeWriter {
    private final MemoryTracker memory;
    private final NewFiles files;
    private final StoredValues values;
    private final Partitioner partitioner;
    private final PartitionedRows rows;
    private final PendingDeletes deletes;
    private final BatchSelector flattener;

    public IcebergWriter(FileSystems fileSystems, ChangeWriter.Task task) {
        TableDetail table = TableDetail.of(task.detail());
        Schema schema = table.schema();
        memory = task.memory().child("the writer of " + task.table());
        files = new NewFiles(fileSystems, table, task.writeId(), memory);
        boolean rewritesRows = task.kind() == ChangeKind.UPDATE || task.kind() == ChangeKind.MERGE;
        values = new StoredValues(schema, task.options().timeZone(), rewritesRows);
        partitioner = new Partitioner(table.spec());
        rows = new PartitionedRows(files, memory);
        deletes = new PendingDeletes(files, memory);
        flattener = new BatchSelector(schema.columns().size());
    }

    @Override
    public void insert(Batch batch) {
        if (batch.size() > 0) {
            FlatVector[] stored = values.of(flattener.flatten(batch));
            rows.add(stored, partitioner.group(stored));
        }
    }

    @Override
    public void delete(Batch identities) {
        deletes.add(identities);
    }

    @Override
    public Outcome finish() {
        rows.finish();
        deletes.flush();
        return new Outcome(
                0, List.of(), files.finish().stream().map(Details::encode).toList());
    }

    @Override
    public void close() {
        try {
            files.close();
        } finally {
            memory.close();
        }
    }
}
