package io.nyala.server.hs2;

import static io.nyala.server.hs2.Statuses.reply;
import static io.nyala.server.hs2.Statuses.success;
import static java.util.Objects.requireNonNullElse;

import io.nyala.server.client.ClientCatalog;
import io.nyala.server.statement.Result;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetCatalogsResp;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsResp;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceResp;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsResp;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysResp;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasResp;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesResp;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesResp;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoReq;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.jspecify.annotations.Nullable;

/** The calls with which tools ask about the catalog. Each starts an operation, whose rows are fetched as a query's. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
abstract class MetadataCalls extends UnsupportedCalls {
    abstract TOperationHandle describe(
            TSessionHandle session, TOperationType type, Function<ClientCatalog, Result> rows)
            throws InterruptedException;

    @Override
    public TGetCatalogsResp GetCatalogs(TGetCatalogsReq request) {
        return answer(
                TGetCatalogsResp::new,
                TGetCatalogsResp::setOperationHandle,
                () -> describe(request.getSessionHandle(), TOperationType.GET_CATALOGS, _ -> JdbcRows.catalogs()));
    }

    @Override
    public TGetTableTypesResp GetTableTypes(TGetTableTypesReq request) {
        return answer(
                TGetTableTypesResp::new,
                TGetTableTypesResp::setOperationHandle,
                () -> describe(request.getSessionHandle(), TOperationType.GET_TABLE_TYPES, _ -> JdbcRows.tableTypes()));
    }

    @Override
    public TGetTypeInfoResp GetTypeInfo(TGetTypeInfoReq request) {
        return answer(
                TGetTypeInfoResp::new,
                TGetTypeInfoResp::setOperationHandle,
                () -> describe(request.getSessionHandle(), TOperationType.GET_TYPE_INFO, _ -> JdbcRows.types()));
    }

    @Override
    public TGetSchemasResp GetSchemas(TGetSchemasReq request) {
        return answer(
                TGetSchemasResp::new,
                TGetSchemasResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.GET_SCHEMAS,
                        catalog -> JdbcRows.schemas(catalog.schemas(pattern(request.getSchemaName())))));
    }

    @Override
    public TGetTablesResp GetTables(TGetTablesReq request) {
        return answer(
                TGetTablesResp::new,
                TGetTablesResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.GET_TABLES,
                        catalog -> JdbcRows.tables(
                                catalog.tables(pattern(request.getSchemaName()), pattern(request.getTableName())),
                                requireNonNullElse(request.getTableTypes(), List.of()))));
    }

    @Override
    public TGetColumnsResp GetColumns(TGetColumnsReq request) {
        return answer(
                TGetColumnsResp::new,
                TGetColumnsResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.GET_COLUMNS,
                        catalog -> JdbcRows.columns(catalog.columns(
                                pattern(request.getSchemaName()),
                                pattern(request.getTableName()),
                                pattern(request.getColumnName())))));
    }

    @Override
    public TGetFunctionsResp GetFunctions(TGetFunctionsReq request) {
        return answer(
                TGetFunctionsResp::new,
                TGetFunctionsResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.GET_FUNCTIONS,
                        catalog -> JdbcRows.functions(catalog.functions(
                                pattern(request.getSchemaName()), pattern(request.getFunctionName())))));
    }

    // The protocol has no types of operation for the next two.
    @Override
    public TGetPrimaryKeysResp GetPrimaryKeys(TGetPrimaryKeysReq request) {
        return answer(
                TGetPrimaryKeysResp::new,
                TGetPrimaryKeysResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.UNKNOWN,
                        catalog -> JdbcRows.primaryKeys(
                                catalog.primaryKeys(request.getSchemaName(), request.getTableName()))));
    }

    @Override
    public TGetCrossReferenceResp GetCrossReference(TGetCrossReferenceReq request) {
        return answer(
                TGetCrossReferenceResp::new,
                TGetCrossReferenceResp::setOperationHandle,
                () -> describe(
                        request.getSessionHandle(),
                        TOperationType.UNKNOWN,
                        catalog -> JdbcRows.foreignKeys(catalog.foreignKeys(
                                request.getParentSchemaName(),
                                request.getParentTableName(),
                                request.getForeignSchemaName(),
                                request.getForeignTableName()))));
    }

    /** impyla and Hue write {@code .*} or {@code *} for any text. No name has a star. */
    private static @Nullable String pattern(@Nullable String given) {
        return given == null ? null : given.replace(".*", "%").replace('*', '%');
    }

    private static <R> R answer(
            Function<TStatus, R> bare, BiConsumer<R, TOperationHandle> setHandle, Callable<TOperationHandle> start) {
        return reply(bare, () -> {
            R response = bare.apply(success());
            setHandle.accept(response, start.call());
            return response;
        });
    }
}
