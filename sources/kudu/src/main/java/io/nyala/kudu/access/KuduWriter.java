package io.nyala.kudu.access;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.kudu.ClientInternals;
import io.nyala.kudu.KuduCluster;
import io.nyala.kudu.KuduColumns;
import io.nyala.kudu.TableDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.proto.SourceProto.ChangeKind;
import io.nyala.storage.source.ChangeWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduSession;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.Operation;
import org.apache.kudu.client.OperationResponse;
import org.apache.kudu.client.SessionConfiguration.FlushMode;

/** Sends changes to Kudu a buffer at a time. What has been sent stays, even if the statement then fails. */
final class KuduWriter implements ChangeWriter {
    private static final int BUFFER_BYTES = 4 << 20;

    /** About what the client's objects take for a row, beside its values. */
    private static final long BYTES_PER_OPERATION = 600;

    private static final Batch NO_COLUMNS = new Batch(new Vector[0], 0);

    private final KuduClient client;
    private final KuduCluster cluster;
    private final String action;
    private final KuduTable table;
    private final MemoryAccount memory;
    private final List<ColumnEncoder> keys;
    private final List<ColumnEncoder> values;
    private final RefusedRows refused;
    private final List<Operation> buffer = new ArrayList<>();
    private long bufferedBytes;
    private boolean isClosed;

    KuduWriter(KuduClient client, TableDetail detail, Task task) {
        this.client = client;
        cluster = detail.cluster();
        action = "change the Kudu table `" + detail.name() + "`";
        table = cluster.call(action, () -> {
            KuduTable opened = client.openTable(detail.name());
            ClientInternals.forgetTablets(client, opened.getTableId());
            // One call finds all tablets. Otherwise each of the first rows would ask for its own.
            var _ = client.newScanTokenBuilder(opened)
                    .includeTableMetadata(false)
                    .build();
            return opened;
        });
        Schema schema = table.getSchema();
        keys = schema.getPrimaryKeyColumns().stream()
                .map(column -> new ColumnEncoder(schema, column))
                .toList();
        values = task.columns().stream()
                .map(field -> new ColumnEncoder(schema, KuduColumns.planned(schema, field)))
                .toList();
        checkKeys(task);
        refused = new RefusedRows(detail);
        memory = task.memory();
        memory.reserve(BUFFER_BYTES);
    }

    private void checkKeys(Task task) {
        if (task.kind() != ChangeKind.INSERT && task.kind() != ChangeKind.UPSERT) {
            return;
        }
        for (ColumnSchema key : table.getSchema().getPrimaryKeyColumns()) {
            String name = KuduColumns.name(key);
            boolean isNamed = task.columns().stream().map(Field::name).anyMatch(name::equals);
            if (isNamed == key.isAutoIncrementing()) {
                throw new NyalaException(
                        ErrorCode.INVALID_QUERY,
                        (isNamed
                                        ? "Kudu itself fills the column `%s` of %s"
                                        : "the key column `%s` of %s needs a value")
                                .formatted(name, task.table()));
            }
        }
    }

    @Override
    public void insert(Batch rows) {
        add(table::newInsert, NO_COLUMNS, rows);
    }

    @Override
    public void upsert(Batch rows) {
        add(table::newUpsert, NO_COLUMNS, rows);
    }

    @Override
    public void update(Batch identities, Batch rows) {
        add(table::newUpdate, identities, rows);
    }

    @Override
    public void delete(Batch identities) {
        add(table::newDelete, identities, NO_COLUMNS);
    }

    private void add(Supplier<Operation> operations, Batch identities, Batch rows) {
        if (identities.width() != 0 && identities.width() != keys.size()) {
            throw new NyalaException(ErrorCode.SCHEMA_MISMATCH, "cannot " + action + ": it now has another key");
        }
        ColumnEncoder[] encoders = new ColumnEncoder[identities.width() + rows.width()];
        FlatVector[] vectors = new FlatVector[encoders.length];
        for (int i = 0; i < encoders.length; i++) {
            int value = i - identities.width();
            encoders[i] = value < 0 ? keys.get(i) : values.get(value);
            vectors[i] = encoders[i].flatten(value < 0 ? identities.column(i) : rows.column(value));
        }
        int count = Math.max(identities.size(), rows.size());
        for (int row = 0; row < count; row++) {
            add(operations.get(), encoders, vectors, row);
        }
    }

    private void add(Operation operation, ColumnEncoder[] encoders, FlatVector[] vectors, int row) {
        long bytes = BYTES_PER_OPERATION + table.getSchema().getRowSize();
        for (int i = 0; i < encoders.length; i++) {
            if (vectors[i].isNull(row) && !encoders[i].column().isNullable()) {
                refused.addNull(KuduColumns.name(encoders[i].column()));
                return;
            }
            bytes += encoders[i].put(vectors[i], row, operation.getRow());
        }
        buffer.add(operation);
        bufferedBytes += bytes;
        if (bufferedBytes >= BUFFER_BYTES) {
            flush();
        }
    }

    /** A session sends what it holds when it is closed, so none outlives this, and a failed statement sends no more. */
    private void flush() {
        List<OperationResponse> responses = cluster.call(action, () -> {
            KuduSession session = client.newSession();
            session.setFlushMode(FlushMode.MANUAL_FLUSH);
            session.setMutationBufferSpace(buffer.size());
            List<OperationResponse> answers;
            try {
                for (Operation operation : buffer) {
                    session.apply(operation);
                }
            } finally {
                answers = session.close();
            }
            return answers;
        });
        buffer.clear();
        bufferedBytes = 0;
        OperationResponse.collectErrors(responses).forEach(refused::add);
    }

    @Override
    public Outcome finish() {
        if (!buffer.isEmpty()) {
            flush();
        }
        return refused.outcome();
    }

    @Override
    public void close() {
        buffer.clear();
        if (!isClosed) {
            isClosed = true;
            memory.release(BUFFER_BYTES);
        }
    }
}
