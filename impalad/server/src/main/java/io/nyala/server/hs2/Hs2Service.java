package io.nyala.server.hs2;

import static io.nyala.server.hs2.Statuses.reply;
import static io.nyala.server.hs2.Statuses.success;
import static java.util.Objects.requireNonNullElse;

import io.nyala.daemon.thrift.ClientTransport;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.catalog.CachedCatalog;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import io.nyala.server.statement.Result;
import io.nyala.server.statement.Statements;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TFetchResultsResp;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetCatalogsResp;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasResp;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesResp;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** The calls of one connection. Closing it closes the sessions that were opened through it. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class Hs2Service extends UnsupportedCalls implements AutoCloseable {
    static final int DEFAULT_FETCH_SIZE = 8192;

    /** The first with rows in columns. Later ones add nothing that Nyala has. */
    private static final TProtocolVersion PROTOCOL = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6;
    /** Hive's driver refuses a server that does not tell it this. */
    private static final Map<String, String> SERVER_SETTINGS =
            Map.of("hive.server2.thrift.resultset.default.fetch.size", Integer.toString(DEFAULT_FETCH_SIZE));

    private final Sessions sessions;
    private final Statements statements;
    private final ClientTransport client;
    private final Set<Handle> ownSessions = new HashSet<>();

    Hs2Service(Sessions sessions, Statements statements, ClientTransport client) {
        this.sessions = sessions;
        this.statements = statements;
        this.client = client;
    }

    @Override
    public TOpenSessionResp OpenSession(TOpenSessionReq request) {
        return reply(status -> new TOpenSessionResp(status, PROTOCOL), () -> {
            if (request.getClient_protocol().getValue() < PROTOCOL.getValue()) {
                throw new NyalaException(ErrorCode.NOT_SUPPORTED, "the client must speak " + PROTOCOL + " or later");
            }
            String user = client.saslUser().orElse(requireNonNullElse(request.getUsername(), "anonymous"));
            Handle handle = sessions.open(user, requireNonNullElse(request.getConfiguration(), Map.of()));
            ownSessions.add(handle);
            TOpenSessionResp response = new TOpenSessionResp(success(), PROTOCOL);
            response.setSessionHandle(new TSessionHandle(handle.toThrift()));
            response.setConfiguration(SERVER_SETTINGS);
            return response;
        });
    }

    @Override
    public TCloseSessionResp CloseSession(TCloseSessionReq request) {
        return reply(TCloseSessionResp::new, () -> {
            Handle.of(request.getSessionHandle().getSessionId()).ifPresent(handle -> {
                ownSessions.remove(handle);
                sessions.closeSession(handle);
            });
            return new TCloseSessionResp(success());
        });
    }

    @Override
    public TGetInfoResp GetInfo(TGetInfoReq request) {
        return reply(status -> new TGetInfoResp(status, TGetInfoValue.stringValue("")), () -> {
            Session session = sessions.session(request.getSessionHandle());
            return new TGetInfoResp(success(), ClientMetadata.info(request.getInfoType(), session));
        });
    }

    @Override
    public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
        String sql = request.getStatement();
        return reply(TExecuteStatementResp::new, sql, () -> {
            Session session = sessions.session(request.getSessionHandle());
            QueryOptions options =
                    Sessions.configure(session.options(), requireNonNullElse(request.getConfOverlay(), Map.of()));
            Operation operation = new Operation(statements.start(sql, session, options), sql);
            TExecuteStatementResp response = new TExecuteStatementResp(success());
            // USE and SET are waited for, so that they hold for the next statement of a client that does not wait.
            if (!request.isRunAsync() || !operation.hasResultSet()) {
                await(operation, request.getSessionHandle());
            }
            response.setOperationHandle(
                    register(request.getSessionHandle(), operation, TOperationType.EXECUTE_STATEMENT));
            return response;
        });
    }

    @Override
    public TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
        return reply(
                TGetOperationStatusResp::new,
                () -> sessions.operation(request.getOperationHandle()).status());
    }

    @Override
    public TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
        return reply(TGetResultSetMetadataResp::new, () -> {
            Operation operation = sessions.operation(request.getOperationHandle());
            return reply(TGetResultSetMetadataResp::new, operation.sql(), () -> {
                TGetResultSetMetadataResp response = new TGetResultSetMetadataResp(success());
                response.setSchema(Schemas.encode(operation
                        .execution()
                        .columns(whileWaiting(() -> sessions.operation(request.getOperationHandle())))));
                return response;
            });
        });
    }

    @Override
    public TFetchResultsResp FetchResults(TFetchResultsReq request) {
        return reply(TFetchResultsResp::new, () -> {
            Operation operation = sessions.operation(request.getOperationHandle());
            return reply(
                    TFetchResultsResp::new,
                    operation.sql(),
                    () -> operation.fetch(
                            request, whileWaiting(() -> sessions.operation(request.getOperationHandle()))));
        });
    }

    @Override
    public TCancelOperationResp CancelOperation(TCancelOperationReq request) {
        return reply(TCancelOperationResp::new, () -> {
            sessions.operation(request.getOperationHandle()).execution().cancel();
            return new TCancelOperationResp(success());
        });
    }

    @Override
    public TCloseOperationResp CloseOperation(TCloseOperationReq request) {
        return reply(TCloseOperationResp::new, () -> {
            Handle.of(request.getOperationHandle().getOperationId()).ifPresent(sessions::closeOperation);
            return new TCloseOperationResp(success());
        });
    }

    /** The reply has no status, so an unknown operation gets an empty id. */
    @Override
    public TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
        return reply(
                _ -> new TGetQueryIdResp(""),
                () -> new TGetQueryIdResp(sessions.operation(request.getOperationHandle())
                        .execution()
                        .id()));
    }

    @Override
    public TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
        return reply(TGetCatalogsResp::new, () -> {
            TGetCatalogsResp response = new TGetCatalogsResp(success());
            response.setOperationHandle(
                    describe(request.getSessionHandle(), TOperationType.GET_CATALOGS, _ -> ClientMetadata.catalogs()));
            return response;
        });
    }

    @Override
    public TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
        return reply(TGetTableTypesResp::new, () -> {
            TGetTableTypesResp response = new TGetTableTypesResp(success());
            response.setOperationHandle(describe(
                    request.getSessionHandle(), TOperationType.GET_TABLE_TYPES, _ -> ClientMetadata.tableTypes()));
            return response;
        });
    }

    @Override
    public TGetSchemasResp GetSchemas(TGetSchemasReq request) {
        return reply(TGetSchemasResp::new, () -> {
            TGetSchemasResp response = new TGetSchemasResp(success());
            response.setOperationHandle(describe(
                    request.getSessionHandle(),
                    TOperationType.GET_SCHEMAS,
                    catalog -> ClientMetadata.schemas(catalog, request)));
            return response;
        });
    }

    @Override
    public TGetTablesResp GetTables(TGetTablesReq request) {
        return reply(TGetTablesResp::new, () -> {
            TGetTablesResp response = new TGetTablesResp(success());
            response.setOperationHandle(describe(
                    request.getSessionHandle(),
                    TOperationType.GET_TABLES,
                    catalog -> ClientMetadata.tables(catalog, request)));
            return response;
        });
    }

    @Override
    public TGetColumnsResp GetColumns(TGetColumnsReq request) {
        return reply(TGetColumnsResp::new, () -> {
            TGetColumnsResp response = new TGetColumnsResp(success());
            response.setOperationHandle(describe(
                    request.getSessionHandle(),
                    TOperationType.GET_COLUMNS,
                    catalog -> ClientMetadata.columns(catalog, request)));
            return response;
        });
    }

    private TOperationHandle describe(TSessionHandle session, TOperationType type, Function<CachedCatalog, Result> rows)
            throws InterruptedException {
        Operation operation = new Operation(statements.start(sessions.session(session), rows), "");
        await(operation, session);
        return register(session, operation, type);
    }

    /** Throws the operation's failure, since the client then gets no handle through which to learn of it. */
    private void await(Operation operation, TSessionHandle session) throws InterruptedException {
        try {
            operation.execution().columns(whileWaiting(() -> sessions.session(session)));
        } catch (InterruptedException | RuntimeException e) {
            operation.execution().close();
            throw e;
        }
    }

    private TOperationHandle register(TSessionHandle session, Operation operation, TOperationType type) {
        return new TOperationHandle(sessions.add(session, operation).toThrift(), type, operation.hasResultSet());
    }

    /** What a long call does now and then. Looking its handle up again keeps that from counting as idle. */
    private Runnable whileWaiting(Runnable lookUp) {
        return () -> {
            if (client.isDropped()) {
                throw new NyalaException(ErrorCode.CANCELLED, "the client has closed its connection");
            }
            lookUp.run();
        };
    }

    @Override
    public void close() {
        ownSessions.forEach(sessions::closeSession);
    }
}
