package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeId;

/** A submitted statement. Only {@link #cancel} and {@link #onlook} may be called from another thread. */
public final class Operation implements AutoCloseable {
    public static final int ROWS_PER_FETCH = 8192;

    private static final short RESULT_FETCH_TYPE = 0;
    private static final int JSON_PROFILE_FORMAT = 3;
    private static final int PAYLOAD_FIELD = 2;
    private static final int MODIFIED_FIELD = 1;
    private static final int REFUSED_FIELD = 2;
    private static final int DELETED_FIELD = 3;

    /** @param refused present if the table is of a kind that can refuse single rows */
    public record Changes(long modified, long deleted, Optional<Long> refused) {}

    /** A text about the statement, which the server hands out under a fetch type of its own. */
    public enum Report {
        WARNINGS(1),
        SUMMARY(2),
        PROFILE(3);

        private final short fetchType;

        Report(int fetchType) {
            this.fetchType = (short) fetchType;
        }
    }

    private final Connection connection;
    private final TSessionHandle session;
    private final TOperationHandle handle;
    private List<TColumnDesc> columns = List.of();
    private boolean hasMoreRows;
    private boolean hasTakenEffect;
    private boolean isClosed;

    Operation(Connection connection, TSessionHandle session, TOperationHandle handle) {
        this.connection = connection;
        this.session = session;
        this.handle = handle;
    }

    /** The query id, of which the handle is made. */
    public String id() {
        ByteBuffer guid = ByteBuffer.wrap(
                        requireNonNull(handle.getOperationId()).getGuid())
                .order(ByteOrder.LITTLE_ENDIAN);
        return "%016x:%016x".formatted(guid.getLong(), guid.getLong());
    }

    /** Waits until rows can be fetched, and returns the column names: none if the statement has no result. */
    public List<String> await() throws ClientException {
        TGetOperationStatusResp status;
        do {
            // The server holds each call until the state changes or a while has passed.
            status = connection.call(
                    service -> service.GetOperationStatus(new TGetOperationStatusReq(handle)),
                    TGetOperationStatusResp::getStatus);
        } while (!isReady(status));
        // As in JDBC, the count of a query is -1.
        hasTakenEffect = status.isSetNumModifiedRows() && status.getNumModifiedRows() >= 0;
        if (status.isSetHasResultSet() ? status.isHasResultSet() : handle.isHasResultSet()) {
            TGetResultSetMetadataResp metadata = connection.call(
                    service -> service.GetResultSetMetadata(new TGetResultSetMetadataReq(handle)),
                    TGetResultSetMetadataResp::getStatus);
            columns = requireNonNull(requireNonNull(metadata.getSchema()).getColumns());
        }
        hasMoreRows = !columns.isEmpty();
        return columns.stream().map(TColumnDesc::getColumnName).toList();
    }

    private static boolean isReady(TGetOperationStatusResp status) throws ClientException {
        return switch (requireNonNull(status.getOperationState())) {
            case FINISHED_STATE -> true;
            case INITIALIZED_STATE, PENDING_STATE, RUNNING_STATE -> false;
            case CANCELED_STATE -> throw new ClientException(requireNonNullElse(status.getErrorMessage(), "Cancelled"));
            default ->
                throw new ClientException(requireNonNullElse(
                        status.getErrorMessage(), "The statement ended in " + status.getOperationState()));
        };
    }

    /** After {@link #await}, whether it is a change that has been made, which no cancellation takes back. */
    public boolean hasTakenEffect() {
        return hasTakenEffect;
    }

    public boolean hasMoreRows() {
        return hasMoreRows;
    }

    /** The next rows, as text. */
    public List<List<String>> fetch() throws ClientException {
        return fetch(ROWS_PER_FETCH, Notation.PLAIN);
    }

    /** There may be none, if they are slow to come. */
    public List<List<String>> fetch(int maxRows, Notation notation) throws ClientException {
        TFetchResultsResp reply = request(RESULT_FETCH_TYPE, maxRows);
        hasMoreRows = reply.isHasMoreRows()
                || requireNonNull(reply.getStatus()).getStatusCode() == TStatusCode.STILL_EXECUTING_STATUS;
        return RowText.of(
                reply.getResults(), columns.stream().map(Operation::typeOf).toList(), notation);
    }

    List<List<String>> allRows() throws ClientException {
        List<List<String>> rows = new ArrayList<>();
        await();
        while (hasMoreRows) {
            rows.addAll(fetch());
        }
        return rows;
    }

    /** The lines of a report. */
    public List<String> report(Report report) throws ClientException {
        return RowText.of(
                        request(report.fetchType, ROWS_PER_FETCH).getResults(),
                        List.of(TTypeId.STRING_TYPE),
                        Notation.PLAIN)
                .stream()
                .map(List::getFirst)
                .toList();
    }

    public String profileAsJson() throws ClientException {
        ImpalaCall call = new ImpalaCall("GetRuntimeProfile", List.of(handle, session, JSON_PROFILE_FORMAT));
        return connection
                .call(call, ImpalaCall.Reply::status)
                .fields()
                .get(PAYLOAD_FIELD, String.class)
                .orElse("");
    }

    private TFetchResultsResp request(short fetchType, int maxRows) throws ClientException {
        TFetchResultsReq request = new TFetchResultsReq(handle, TFetchOrientation.FETCH_NEXT, maxRows);
        request.setFetchType(fetchType);
        return connection.callOnce(service -> service.FetchResults(request), TFetchResultsResp::getStatus);
    }

    private static TTypeId typeOf(TColumnDesc column) {
        TTypeDesc type = requireNonNull(column.getTypeDesc());
        return requireNonNull(
                requireNonNull(type.getTypes()).getFirst().getPrimitiveEntry().getType());
    }

    /** Asks over a second connection, since the session's own is busy waiting for this statement. */
    public void cancel() throws ClientException {
        try (Connection second = connection.another()) {
            second.call(
                    service -> service.CancelOperation(new TCancelOperationReq(handle)),
                    TCancelOperationResp::getStatus);
        }
    }

    public Onlooker onlook() throws ClientException {
        return new Onlooker(connection.another(), session, handle);
    }

    /** Closes the statement, and tells what it has done to a table's rows, if anything. */
    public Optional<Changes> closeForChanges() throws ClientException {
        isClosed = true;
        return connection
                .callOnce(new ImpalaCall("CloseImpalaOperation", List.of(handle)), ImpalaCall.Reply::status)
                .fields()
                .get(PAYLOAD_FIELD, ImpalaCall.Fields.class)
                .map(counts -> new Changes(
                        counts.get(MODIFIED_FIELD, Long.class).orElse(0L),
                        counts.get(DELETED_FIELD, Long.class).orElse(0L),
                        counts.get(REFUSED_FIELD, Long.class)));
    }

    @Override
    public void close() throws ClientException {
        if (!isClosed) {
            isClosed = true;
            connection.call(
                    service -> service.CloseOperation(new TCloseOperationReq(handle)), TCloseOperationResp::getStatus);
        }
    }
}
