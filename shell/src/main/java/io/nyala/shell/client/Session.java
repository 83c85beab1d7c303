package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** A session on a coordinator, for one thread. */
public final class Session implements AutoCloseable {
    private final Connection connection;
    private final TSessionHandle handle;

    private Session(Connection connection, TSessionHandle handle) {
        this.connection = connection;
        this.handle = handle;
    }

    public static Session open(Endpoint endpoint) throws ClientException {
        TOpenSessionReq request = new TOpenSessionReq(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6);
        request.setUsername(System.getProperty("user.name"));
        Connection connection = new Connection(endpoint);
        try {
            TOpenSessionResp reply =
                    connection.call(service -> service.OpenSession(request), TOpenSessionResp::getStatus);
            return new Session(connection, requireNonNull(reply.getSessionHandle()));
        } catch (ClientException e) {
            connection.close();
            throw e;
        }
    }

    /** Starts a statement without waiting for it. */
    public Operation submit(String sql) throws ClientException {
        TExecuteStatementReq request = new TExecuteStatementReq(handle, sql);
        request.setRunAsync(true);
        TExecuteStatementResp reply =
                connection.callAndWait(service -> service.ExecuteStatement(request), TExecuteStatementResp::getStatus);
        return new Operation(connection, requireNonNull(reply.getOperationHandle()));
    }

    /** Runs a statement to its end, and returns all its rows. */
    public List<List<String>> execute(String sql) throws ClientException {
        try (Operation operation = submit(sql)) {
            List<List<String>> rows = new ArrayList<>();
            operation.await();
            while (operation.hasMoreRows()) {
                rows.addAll(operation.fetch());
            }
            return rows;
        }
    }

    @Override
    public void close() {
        try (connection) {
            connection.call(
                    service -> service.CloseSession(new TCloseSessionReq(handle)), TCloseSessionResp::getStatus);
        } catch (ClientException _) {
            // The server ends a session whose connection has gone.
        }
    }
}
