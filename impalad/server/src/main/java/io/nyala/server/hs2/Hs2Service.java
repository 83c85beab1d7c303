package io.nyala.server.hs2;

import static io.nyala.server.hs2.Statuses.reply;
import static io.nyala.server.hs2.Statuses.success;
import static java.util.Objects.requireNonNullElse;

import io.nyala.daemon.security.AuthenticationException;
import io.nyala.daemon.security.Identity;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.client.ClientCatalog;
import io.nyala.server.client.ClientSession;
import io.nyala.server.client.ClientStatement;
import io.nyala.server.session.Options;
import io.nyala.server.session.Session;
import io.nyala.server.statement.Execution;
import io.nyala.server.statement.Result;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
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
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.jspecify.annotations.Nullable;

/** The calls of Hive's protocol, for one caller. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
final class Hs2Service extends MetadataCalls {
    /** Hive's driver refuses a server that does not tell it this. */
    private static final String FETCH_SIZE_SETTING = "hive.server2.thrift.resultset.default.fetch.size";

    private static final Set<String> PROXY_SETTINGS =
            Set.of("impala.doas.user", "set:hiveconf:impala.doas.user", "hive.server2.proxy.user");

    private final Hs2Context context;
    private final Caller caller;
    private final Lookups lookups;

    Hs2Service(Hs2Context context, Caller caller) {
        this.context = context;
        this.caller = caller;
        lookups = new Lookups(context.sessions(), caller);
    }

    @Override
    public TOpenSessionResp OpenSession(TOpenSessionReq request) {
        Dialect dialect = new Dialect(request.getClient_protocol());
        return reply(status -> opened(status, dialect), () -> {
            Map<String, String> settings = requireNonNullElse(request.getConfiguration(), Map.of());
            ClientSession session =
                    context.sessions().open(identity(request.getUsername(), settings), caller.protocol(), settings);
            session.attach(dialect);
            caller.uses(session);
            TOpenSessionResp response = opened(success(), dialect);
            response.setSessionHandle(new TSessionHandle(Handles.encode(session.handle())));
            return response;
        });
    }

    private TOpenSessionResp opened(TStatus status, Dialect dialect) {
        TOpenSessionResp response = new TOpenSessionResp(status, dialect.agreed());
        response.setConfiguration(Map.of(
                FETCH_SIZE_SETTING,
                Integer.toString(Cursor.DEFAULT_FETCH_SIZE),
                "http_addr",
                context.webAddress().toString()));
        return response;
    }

    /** The request's name counts only where the transport has none, and so never with authentication. */
    private Identity identity(@Nullable String claimed, Map<String, String> settings) {
        Stream<String> inSettings = settings.entrySet().stream()
                .filter(setting -> PROXY_SETTINGS.contains(setting.getKey().toLowerCase(Locale.ROOT)))
                .map(Map.Entry::getValue);
        List<String> others = Stream.concat(caller.doAs().stream(), inSettings)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (others.size() > 1) {
            // A gateway adds its user to the URL, and that user must not choose another in the settings.
            throw new NyalaException(ErrorCode.ACCESS_DENIED, "the request names two users to act for");
        }
        try {
            return context.security()
                    .authenticator()
                    .actingAs(caller.identity().claiming(claimed), others.isEmpty() ? "" : others.getFirst());
        } catch (AuthenticationException e) {
            throw new NyalaException(ErrorCode.ACCESS_DENIED, e.getMessage(), e);
        }
    }

    @Override
    public TCloseSessionResp CloseSession(TCloseSessionReq request) {
        return reply(TCloseSessionResp::new, () -> {
            lookups.findSession(request.getSessionHandle()).ifPresent(ClientSession::close);
            return new TCloseSessionResp(success());
        });
    }

    @Override
    public TGetInfoResp GetInfo(TGetInfoReq request) {
        return reply(status -> new TGetInfoResp(status, TGetInfoValue.stringValue("")), () -> {
            Session session = lookups.session(request.getSessionHandle()).state();
            return new TGetInfoResp(success(), ServerInfo.of(request.getInfoType(), session));
        });
    }

    @Override
    public TSetClientInfoResp SetClientInfo(TSetClientInfoReq request) {
        return reply(TSetClientInfoResp::new, () -> {
            Map<String, String> info = requireNonNullElse(request.getConfiguration(), Map.of());
            lookups.session(request.getSessionHandle())
                    .state()
                    .set(Options.CLIENT_IDENTIFIER.name(), info.getOrDefault("ApplicationName", ""));
            return new TSetClientInfoResp(success());
        });
    }

    @Override
    public TExecuteStatementResp ExecuteStatement(TExecuteStatementReq request) {
        String sql = request.getStatement();
        return reply(TExecuteStatementResp::new, sql, () -> {
            ClientSession session = lookups.session(request.getSessionHandle());
            Map<String, String> settings = requireNonNullElse(request.getConfOverlay(), Map.of());
            long cachedRows = ResultCache.rowsWanted(settings, context.maxCachedRows());
            ClientStatement statement =
                    session.execute(sql, settings, Duration.ofSeconds(Math.max(0, request.getQueryTimeout())));
            Operation operation = attach(statement, cachedRows);
            // USE and SET are waited for, so that they hold for the next statement of a client that does not wait.
            if (!request.isRunAsync() || statement.execution().kind() == Execution.Kind.SETTING) {
                await(statement);
            }
            TExecuteStatementResp response = new TExecuteStatementResp(success());
            response.setOperationHandle(operation.handle(TOperationType.EXECUTE_STATEMENT));
            return response;
        });
    }

    @Override
    TOperationHandle describe(TSessionHandle session, TOperationType type, Function<ClientCatalog, Result> rows)
            throws InterruptedException {
        Operation operation = attach(lookups.session(session).describe(rows), /* cachedRows= */ 0);
        await(operation.statement());
        return operation.handle(type);
    }

    private Operation attach(ClientStatement statement, long cachedRows) {
        Dialect dialect = statement.session().attachment(Dialect.class).orElseThrow();
        Operation operation = new Operation(statement, dialect, new ResultCache(cachedRows, context.memory()));
        statement.attach(operation);
        return operation;
    }

    /** Throws the statement's failure, since the client then gets no handle through which to learn of it. */
    private void await(ClientStatement statement) throws InterruptedException {
        try {
            statement.execution().columns(lookups.whileWaitingFor(statement));
        } catch (InterruptedException | RuntimeException e) {
            statement.close();
            throw e;
        }
    }

    @Override
    public TGetOperationStatusResp GetOperationStatus(TGetOperationStatusReq request) {
        return reply(
                TGetOperationStatusResp::new,
                () -> lookups.operation(request.getOperationHandle()).status(request.isGetProgressUpdate()));
    }

    @Override
    public TGetResultSetMetadataResp GetResultSetMetadata(TGetResultSetMetadataReq request) {
        return reply(TGetResultSetMetadataResp::new, () -> {
            Operation operation = lookups.operation(request.getOperationHandle());
            ClientStatement statement = operation.statement();
            return reply(TGetResultSetMetadataResp::new, statement.sql(), () -> {
                TGetResultSetMetadataResp response = new TGetResultSetMetadataResp(success());
                response.setSchema(Schemas.encode(operation.cursor().columns(lookups.whileWaitingFor(statement))));
                return response;
            });
        });
    }

    @Override
    public TFetchResultsResp FetchResults(TFetchResultsReq request) {
        return reply(TFetchResultsResp::new, () -> {
            Operation operation = lookups.operation(request.getOperationHandle());
            ClientStatement statement = operation.statement();
            return reply(
                    TFetchResultsResp::new,
                    statement.sql(),
                    () -> operation.fetch(request, lookups.whileWaitingFor(statement)));
        });
    }

    @Override
    public TCancelOperationResp CancelOperation(TCancelOperationReq request) {
        return reply(TCancelOperationResp::new, () -> {
            lookups.operation(request.getOperationHandle())
                    .statement()
                    .execution()
                    .cancel();
            return new TCancelOperationResp(success());
        });
    }

    @Override
    public TCloseOperationResp CloseOperation(TCloseOperationReq request) {
        return reply(TCloseOperationResp::new, () -> {
            lookups.findOperation(request.getOperationHandle())
                    .ifPresent(operation -> operation.statement().close());
            return new TCloseOperationResp(success());
        });
    }

    /** The reply has no status, so an unknown operation gets an empty id. */
    @Override
    public TGetQueryIdResp GetQueryId(TGetQueryIdReq request) {
        return reply(
                _ -> new TGetQueryIdResp(""),
                () -> new TGetQueryIdResp(lookups.operation(request.getOperationHandle())
                        .statement()
                        .execution()
                        .id()));
    }
}
