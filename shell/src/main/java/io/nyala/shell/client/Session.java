package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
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
    /** @param webAddress as in {@code http://host:25000} */
    public record Server(String version, Optional<String> webAddress) {}

    private static final int VERSION_FIELD = 2;
    private static final int WEB_ADDRESS_FIELD = 3;

    private final Connection connection;
    private final TSessionHandle handle;

    Session(Connection connection, TSessionHandle handle) {
        this.connection = connection;
        this.handle = handle;
    }

    public static Session open(Endpoint endpoint) throws ClientException {
        return open(Route.plain(endpoint));
    }

    public static Session open(Route route) throws ClientException {
        TOpenSessionReq request = new TOpenSessionReq(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6);
        request.setUsername(route.credentials().user());
        Connection connection = new Connection(route);
        try {
            TOpenSessionResp reply =
                    connection.greet(service -> service.OpenSession(request), TOpenSessionResp::getStatus);
            return new Session(connection, requireNonNull(reply.getSessionHandle()));
        } catch (ClientException e) {
            connection.close();
            throw e;
        }
    }

    /** Fails unless the session is still good. */
    public Server ping() throws ClientException {
        ImpalaCall.Fields reply = connection
                .call(new ImpalaCall("PingImpalaHS2Service", List.of(handle)), ImpalaCall.Reply::status)
                .fields();
        return new Server(
                reply.get(VERSION_FIELD, String.class).orElse("unknown"),
                reply.get(WEB_ADDRESS_FIELD, String.class).filter(address -> !address.isEmpty()));
    }

    /** Starts a statement without waiting for it. */
    public Operation submit(String sql) throws ClientException {
        TExecuteStatementReq request = new TExecuteStatementReq(handle, sql);
        request.setRunAsync(true);
        TExecuteStatementResp reply =
                connection.callOnce(service -> service.ExecuteStatement(request), TExecuteStatementResp::getStatus);
        return new Operation(connection, handle, requireNonNull(reply.getOperationHandle()));
    }

    /** Runs a statement to its end, and returns all its rows. */
    public List<List<String>> execute(String sql) throws ClientException {
        try (Operation operation = submit(sql)) {
            return operation.allRows();
        }
    }

    /** The same session on a connection of its own, for another thread to look up names in. */
    public Catalog catalog() throws ClientException {
        return new Catalog(connection.another(), handle);
    }

    @Override
    public void close() {
        try (connection) {
            connection.call(
                    service -> service.CloseSession(new TCloseSessionReq(handle)), TCloseSessionResp::getStatus);
        } catch (ClientException _) {
            // The server ends a session whose client has gone.
        }
    }
}
