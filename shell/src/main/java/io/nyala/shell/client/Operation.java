package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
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
import org.apache.hive.service.rpc.thrift.TTypeDesc;
import org.apache.hive.service.rpc.thrift.TTypeId;

/** A submitted statement. Only {@link #cancel} may be called from another thread. */
public final class Operation implements AutoCloseable {
    private static final int ROWS_PER_FETCH = 8192;
    private static final short RESULT_FETCH_TYPE = 0;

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
    private final TOperationHandle handle;
    private List<TColumnDesc> columns = List.of();
    private boolean hasMoreRows;

    Operation(Connection connection, TOperationHandle handle) {
        this.connection = connection;
        this.handle = handle;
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

    public boolean hasMoreRows() {
        return hasMoreRows;
    }

    /** The next rows, as text. */
    public List<List<String>> fetch() throws ClientException {
        TFetchResultsResp reply = fetch(RESULT_FETCH_TYPE);
        hasMoreRows = reply.isHasMoreRows();
        return RowText.of(
                reply.getResults(), columns.stream().map(Operation::typeOf).toList());
    }

    /** The lines of a report. */
    public List<String> report(Report report) throws ClientException {
        return RowText.of(fetch(report.fetchType).getResults(), List.of(TTypeId.STRING_TYPE)).stream()
                .map(List::getFirst)
                .toList();
    }

    private TFetchResultsResp fetch(short fetchType) throws ClientException {
        TFetchResultsReq request = new TFetchResultsReq(handle, TFetchOrientation.FETCH_NEXT, ROWS_PER_FETCH);
        request.setFetchType(fetchType);
        return connection.callAndWait(service -> service.FetchResults(request), TFetchResultsResp::getStatus);
    }

    private static TTypeId typeOf(TColumnDesc column) {
        TTypeDesc type = requireNonNull(column.getTypeDesc());
        return requireNonNull(
                requireNonNull(type.getTypes()).getFirst().getPrimitiveEntry().getType());
    }

    /** Asks over a second connection, since the session's own is busy waiting for this statement. */
    public void cancel() throws ClientException {
        try (Connection second = new Connection(connection.endpoint())) {
            second.call(
                    service -> service.CancelOperation(new TCancelOperationReq(handle)),
                    TCancelOperationResp::getStatus);
        }
    }

    @Override
    public void close() throws ClientException {
        connection.call(
                service -> service.CloseOperation(new TCloseOperationReq(handle)), TCloseOperationResp::getStatus);
    }
}
