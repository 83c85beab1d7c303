package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.request;
import static io.nyala.catalogd.endpoint.Requests.required;

import io.nyala.metadata.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.AlterTableResponse;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.DropTableRequest;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetFieldsRequest;
import org.apache.hadoop.hive.metastore.api.GetFieldsResponse;
import org.apache.hadoop.hive.metastore.api.GetSchemaRequest;
import org.apache.hadoop.hive.metastore.api.GetSchemaResponse;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTableResult;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesResult;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.TableMeta;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_cascade_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.alter_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.create_table_with_constraints_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.drop_table_with_environment_context_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_fields_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_fields_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_schema_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_schema_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_meta_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_objects_by_name_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_table_req_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.get_tables_by_type_args;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.set_ugi_args;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TList;
import org.apache.thrift.protocol.TType;

/** The calls on tables and views. */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record TableCalls(ServedDatabases databases, ServedTables tables) {
    void addTo(Calls calls) {
        addListings(calls);
        addRecords(calls);
        addColumns(calls);
        addCreations(calls);
        addChanges(calls);
    }

    private void addListings(Calls calls) {
        calls.answer(
                get_tables_by_type_args.class,
                given -> tables.names(Names.database(given.getDb_name()), given.getPattern(), given.getTableType()),
                "get_tables",
                "get_all_tables");
        calls.answer(
                get_table_meta_args.class,
                given -> databases.names(given.getDb_patterns()).stream()
                        .flatMap(database -> tables.some(database, null, given.getTbl_patterns()).stream())
                        .filter(table -> given.getTbl_typesSize() == 0
                                || given.getTbl_types().contains(table.getTableType()))
                        .map(TableCalls::metaOf)
                        .toList());
    }

    private static TableMeta metaOf(Table table) {
        TableMeta meta = new TableMeta(table.getDbName(), table.getTableName(), table.getTableType());
        meta.setCatName(table.getCatName());
        meta.setComments(table.getParameters().get("comment"));
        meta.setOwnerName(table.getOwner());
        meta.setOwnerType(table.getOwnerType());
        return meta;
    }

    private void addRecords(Calls calls) {
        calls.answer(get_table_req_args.class, given -> {
            GetTableRequest request = request(given.getReq());
            return new GetTableResult(
                    tables.get(Names.table(request.getCatName(), request.getDbName(), request.getTblName())));
        });
        calls.answer(get_table_objects_by_name_req_args.class, given -> {
            GetTablesRequest request = request(given.getReq());
            String database = Names.database(request.getCatName(), request.getDbName());
            var _ = databases.get(database);
            return new GetTablesResult(tables.some(database, request.getTblNames(), request.getTablesPattern()));
        });
        calls.answerRemoved(
                "get_table",
                get_fields_args.class,
                "get_table_req",
                TType.STRUCT,
                given -> tables.get(Names.table(given.getDb_name(), given.getTable_name()))::write);
        calls.answerRemoved(
                "get_table_objects_by_name", set_ugi_args.class, "get_table_objects_by_name_req", TType.LIST, given -> {
                    // Of the borrowed arguments, only the types fit.
                    List<String> names = required(given.getGroup_names(), "the names of tables");
                    return listOf(tables.some(Names.database(given.getUser_name()), names, null));
                });
    }

    private static Reply.Body listOf(List<Table> tables) {
        return protocol -> {
            protocol.writeListBegin(new TList(TType.STRUCT, tables.size()));
            for (Table table : tables) {
                table.write(protocol);
            }
            protocol.writeListEnd();
        };
    }

    private void addColumns(Calls calls) {
        calls.answer(
                get_fields_args.class,
                given -> fields(Names.table(given.getDb_name(), given.getTable_name())),
                "get_fields_with_environment_context");
        calls.answer(get_fields_req_args.class, given -> {
            GetFieldsRequest request = request(given.getReq());
            return new GetFieldsResponse(
                    fields(Names.table(request.getCatName(), request.getDbName(), request.getTblName())));
        });
        calls.answer(
                get_schema_args.class,
                given -> schema(Names.table(given.getDb_name(), given.getTable_name())),
                "get_schema_with_environment_context");
        calls.answer(get_schema_req_args.class, given -> {
            GetSchemaRequest request = request(given.getReq());
            return new GetSchemaResponse(
                    schema(Names.table(request.getCatName(), request.getDbName(), request.getTblName())));
        });
    }

    private List<FieldSchema> fields(TableName name) {
        return TableForm.dataColumns(tables.get(name));
    }

    private List<FieldSchema> schema(TableName name) {
        Table table = tables.get(name);
        return Stream.concat(TableForm.dataColumns(table).stream(), table.getPartitionKeys().stream())
                .toList();
    }

    private void addCreations(Calls calls) {
        calls.perform(
                create_table_args.class,
                given -> tables.create(request(given.getTbl())),
                "create_table_with_environment_context");
        calls.perform(
                create_table_with_constraints_args.class,
                given -> create(
                        request(given.getTbl()),
                        given.getPrimaryKeysSize()
                                + given.getForeignKeysSize()
                                + given.getUniqueConstraintsSize()
                                + given.getNotNullConstraintsSize()
                                + given.getDefaultConstraintsSize()
                                + given.getCheckConstraintsSize()));
        calls.perform(create_table_req_args.class, given -> {
            CreateTableRequest request = request(given.getRequest());
            create(
                    request.getTable(),
                    request.getPrimaryKeysSize()
                            + request.getForeignKeysSize()
                            + request.getUniqueConstraintsSize()
                            + request.getNotNullConstraintsSize()
                            + request.getDefaultConstraintsSize()
                            + request.getCheckConstraintsSize());
        });
    }

    private void create(Table table, int constraints) throws TException {
        if (constraints > 0) {
            throw new MetaException("constraints are not served by Nyala's catalogd");
        }
        tables.create(table);
    }

    private void addChanges(Calls calls) {
        calls.perform(
                alter_table_with_environment_context_args.class,
                given -> tables.alter(
                        Names.table(given.getDbname(), given.getTbl_name()),
                        TableAlteration.of(request(given.getNew_tbl()), given.getEnvironment_context())),
                "alter_table");
        calls.perform(
                alter_table_with_cascade_args.class,
                given -> tables.alter(
                        Names.table(given.getDbname(), given.getTbl_name()),
                        new TableAlteration(request(given.getNew_tbl()), given.isCascade(), Optional.empty())));
        calls.answer(alter_table_req_args.class, given -> {
            AlterTableRequest request = request(given.getReq());
            tables.alter(
                    Names.table(request.getCatName(), request.getDbName(), request.getTableName()),
                    TableAlteration.of(request));
            return new AlterTableResponse();
        });
        calls.perform(
                drop_table_with_environment_context_args.class,
                given -> tables.drop(
                        Names.table(given.getDbname(), given.getName()),
                        given.isDeleteData(),
                        Requests.purges(given.getEnvironment_context())),
                "drop_table");
        calls.perform(drop_table_req_args.class, given -> {
            DropTableRequest request = request(given.getDropTableReq());
            tables.drop(
                    Names.table(request.getCatalogName(), request.getDbName(), request.getTableName()),
                    request.isDeleteData(),
                    Requests.purges(request.getEnvContext()));
        });
    }
}
