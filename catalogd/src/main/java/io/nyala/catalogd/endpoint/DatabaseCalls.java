package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.request;

import java.util.List;
import org.apache.hadoop.hive.metastore.api.AlterDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.CreateDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DropDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.GetAllFunctionsResponse;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsRequest;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsResponse;
import org.apache.hadoop.hive.metastore.api.GetDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.GetFunctionsRequest;
import org.apache.hadoop.hive.metastore.api.GetFunctionsResponse;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_all_functions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_database_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_database_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_databases_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_databases_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_function_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_functions_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_functions_req_args;

/** The calls on databases and their functions. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record DatabaseCalls(ServedDatabases databases) {
    void addTo(Calls calls) {
        addReads(calls);
        addChanges(calls);
        addFunctions(calls);
    }

    private void addReads(Calls calls) {
        calls.answer(get_databases_args.class, given -> databases.names(given.getPattern()), "get_all_databases");
        calls.answer(get_databases_req_args.class, given -> {
            GetDatabaseObjectsRequest request = request(given.getRequest());
            Names.checkCatalog(request.getCatalogName());
            return new GetDatabaseObjectsResponse(databases.names(request.getPattern()).stream()
                    .map(databases::get)
                    .toList());
        });
        calls.answer(get_database_args.class, given -> databases.get(Names.database(given.getName())));
        calls.answer(get_database_req_args.class, given -> {
            GetDatabaseRequest request = request(given.getRequest());
            return databases.get(Names.database(request.getCatalogName(), request.getName()));
        });
    }

    private void addChanges(Calls calls) {
        calls.perform(create_database_args.class, given -> databases.create(request(given.getDatabase())));
        calls.perform(
                create_database_req_args.class,
                given -> databases.create(databaseOf(request(given.getCreateDatabaseRequest()))));
        calls.perform(
                alter_database_args.class,
                given -> databases.alter(Names.database(given.getDbname()), request(given.getDb())));
        calls.perform(alter_database_req_args.class, given -> {
            AlterDatabaseRequest request = request(given.getAlterDbReq());
            databases.alter(Names.database(request.getOldDbName()), request.getNewDb());
        });
        calls.perform(
                drop_database_args.class,
                given -> databases.drop(Names.database(given.getName()), given.isDeleteData(), given.isCascade()));
        calls.perform(drop_database_req_args.class, given -> {
            DropDatabaseRequest request = request(given.getReq());
            String name = Names.database(request.getCatalogName(), request.getName());
            if (!request.isIgnoreUnknownDb() || databases.names(null).contains(name)) {
                databases.drop(name, request.isDeleteData(), request.isCascade());
            }
        });
    }

    private void addFunctions(Calls calls) {
        calls.answer(get_all_functions_args.class, _ -> {
            GetAllFunctionsResponse response = new GetAllFunctionsResponse();
            response.setFunctions(databases.allFunctions());
            return response;
        });
        calls.answer(
                get_functions_args.class,
                given -> namesOf(databases.functions(Names.database(given.getDbName()), given.getPattern())));
        calls.answer(get_functions_req_args.class, given -> {
            GetFunctionsRequest request = request(given.getRequest());
            List<Function> functions = databases.functions(
                    Names.database(request.getCatalogName(), request.getDbName()), request.getPattern());
            GetFunctionsResponse response = new GetFunctionsResponse();
            response.setFunction_names(namesOf(functions));
            response.setFunctions(functions);
            return response;
        });
        calls.answer(
                get_function_args.class,
                given -> databases.functions(Names.database(given.getDbName()), null).stream()
                        .filter(function -> function.getFunctionName().equalsIgnoreCase(given.getFuncName()))
                        .findFirst()
                        .orElseThrow(() ->
                                new NoSuchObjectException("Function " + given.getFuncName() + " does not exist")));
    }

    private static List<String> namesOf(List<Function> functions) {
        return functions.stream().map(Function::getFunctionName).toList();
    }

    private static Database databaseOf(CreateDatabaseRequest request) {
        Database database = new Database(
                request.getDatabaseName(), request.getDescription(), request.getLocationUri(), request.getParameters());
        database.setCatalogName(request.getCatalogName());
        database.setManagedLocationUri(request.getManagedLocationUri());
        database.setOwnerName(request.getOwnerName());
        database.setOwnerType(request.getOwnerType());
        database.setType(request.getType());
        return database;
    }
}
