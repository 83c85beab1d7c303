package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** Watches a statement over a connection of its own, since the session's is busy waiting for it. */
public final class Onlooker implements AutoCloseable {
    /**
     * @param done from 0 to 1
     * @param remark such as why the statement is queued
     */
    public record Progress(boolean isQueued, double done, String remark) {}

    private final Connection connection;
    private final TOperationHandle handle;
    private final Operation operation;

    Onlooker(Connection connection, TSessionHandle session, TOperationHandle handle) {
        this.connection = connection;
        this.handle = handle;
        operation = new Operation(connection, session, handle);
    }

    public Progress progress() throws ClientException {
        TGetOperationStatusReq request = new TGetOperationStatusReq(handle);
        request.setGetProgressUpdate(true);
        TGetOperationStatusResp status =
                connection.call(service -> service.GetOperationStatus(request), TGetOperationStatusResp::getStatus);
        TProgressUpdateResp update = status.getProgressUpdateResponse();
        if (status.getOperationState() == TOperationState.PENDING_STATE && status.isSetTaskStatus()) {
            return new Progress(true, 0, requireNonNull(status.getTaskStatus()));
        }
        return update == null
                ? new Progress(false, 0, "")
                : new Progress(
                        false, update.getProgressedPercentage(), requireNonNullElse(update.getFooterSummary(), ""));
    }

    public List<String> summary() throws ClientException {
        return operation.report(Operation.Report.SUMMARY);
    }

    @Override
    public void close() {
        connection.close();
    }
}
