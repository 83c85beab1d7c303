package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasResp;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.jspecify.annotations.Nullable;

/** The names that a session may see. They come from the metadata calls, whose columns are JDBC's. */
public final class Catalog implements AutoCloseable {
    private static final int DATABASE = 1;
    private static final int OBJECT = 2;
    private static final int COLUMN = 3;

    private final Connection connection;
    private final TSessionHandle session;

    Catalog(Connection connection, TSessionHandle session) {
        this.connection = connection;
        this.session = session;
    }

    public List<String> databases() throws ClientException {
        TGetSchemasResp reply =
                connection.call(service -> service.GetSchemas(new TGetSchemasReq(session)), TGetSchemasResp::getStatus);
        return rows(reply.getOperationHandle()).stream().map(List::getFirst).toList();
    }

    public List<String> tables(String database) throws ClientException {
        TGetTablesReq request = new TGetTablesReq(session);
        request.setSchemaName(database);
        TGetTablesResp reply = connection.call(service -> service.GetTables(request), TGetTablesResp::getStatus);
        return rowsIn(database, reply.getOperationHandle())
                .map(row -> row.get(OBJECT))
                .toList();
    }

    public List<String> columns(String database, String table) throws ClientException {
        TGetColumnsReq request = new TGetColumnsReq(session);
        request.setSchemaName(database);
        request.setTableName(table);
        TGetColumnsResp reply = connection.call(service -> service.GetColumns(request), TGetColumnsResp::getStatus);
        return rowsIn(database, reply.getOperationHandle())
                .filter(row -> row.get(OBJECT).equalsIgnoreCase(table))
                .map(row -> row.get(COLUMN))
                .toList();
    }

    public List<String> functions(String database) throws ClientException {
        TGetFunctionsReq request = new TGetFunctionsReq(session, "%");
        request.setSchemaName(database);
        TGetFunctionsResp reply =
                connection.call(service -> service.GetFunctions(request), TGetFunctionsResp::getStatus);
        return rows(reply.getOperationHandle()).stream()
                .map(row -> row.get(OBJECT))
                .distinct()
                .toList();
    }

    public List<String> queryOptions() throws ClientException {
        return new Session(connection, session)
                .execute("SET ALL").stream().map(List::getFirst).toList();
    }

    /** The calls take patterns, in which an underscore matches other names too. */
    private Stream<List<String>> rowsIn(String database, @Nullable TOperationHandle handle) throws ClientException {
        return rows(handle).stream().filter(row -> row.get(DATABASE).equalsIgnoreCase(database));
    }

    private List<List<String>> rows(@Nullable TOperationHandle handle) throws ClientException {
        try (Operation operation = new Operation(connection, session, requireNonNull(handle))) {
            return operation.allRows();
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
