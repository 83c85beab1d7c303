package io.nyala.synctool;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.TableMeta;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Makes the usual calls with whichever HiveMetaStoreClient is on the class path, from 2.3 to 4.0, and prints
 * each outcome after {@code >}. The arguments are a metastore's URI, and the name of a database that does not exist.
 */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
public final class ClientTour {
    private static final short ALL = -1;

    private interface Step {
        Object take() throws TException;
    }

    private interface Action {
        void run() throws TException;
    }

    private final IMetaStoreClient client;
    private final String db;

    private ClientTour(IMetaStoreClient client, String db) {
        this.client = client;
        this.db = db;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException, TException {
        ClientTour tour = new ClientTour(connect(arguments[0]), arguments[1]);
        tour.databases();
        tour.tables();
        tour.addPartitions();
        tour.findPartitions();
        tour.alter();
        tour.drop();
        tour.client.close();
    }

    private static IMetaStoreClient connect(String uri) throws ReflectiveOperationException, TException {
        Configuration settings = new Configuration();
        settings.set("hive.metastore.uris", uri);
        try {
            return HiveMetaStoreClient.class.getConstructor(Configuration.class).newInstance(settings);
        } catch (NoSuchMethodException _) {
            return new HiveMetaStoreClient(new HiveConf(settings, ClientTour.class));
        }
    }

    private void show(String title, Step step) {
        String outcome;
        try {
            outcome = String.valueOf(step.take());
        } catch (TException e) {
            System.err.println(title + ": " + e);
            outcome = e.getClass().getSimpleName();
        }
        System.out.println("> " + title + ": " + outcome.replace(db, "DB"));
    }

    private void run(String title, Action action) {
        show(title, () -> {
            action.run();
            return "done";
        });
    }

    private void databases() {
        show("missing database", () -> client.getDatabase(db));
        run("table in a missing database", () -> client.createTable(table("t")));
        run(
                "create database",
                () -> client.createDatabase(new Database(db.toUpperCase(Locale.ROOT), "hi", null, null)));
        run("create it again", () -> client.createDatabase(new Database(db, null, null, null)));
        run("bad name", () -> client.createDatabase(new Database("a\u00e9", null, null, null)));
        show("its location", () -> last(client.getDatabase(db).getLocationUri(), 1));
        show("by pattern", () -> client.getDatabases("nothing|" + db + "*"));
        show("among all", () -> client.getAllDatabases().contains(db));
        run("alter database", () -> {
            Database database = client.getDatabase(db);
            database.putToParameters("k", "v");
            client.alterDatabase(db, database);
        });
        show("its property", () -> client.getDatabase(db).getParameters().get("k"));
        show("its functions", () -> client.getFunctions(db, "*"));
        run("all functions", client::getAllFunctions);
    }

    private void tables() {
        run("create table", () -> client.createTable(table("Sales")));
        run("create it again", () -> client.createTable(table("sales")));
        run("create another", () -> client.createTable(table("other")));
        run("bad type", () -> {
            Table table = table("bad");
            table.getSd().getCols().getFirst().setType("integre");
            client.createTable(table);
        });
        show("exists", () -> List.of(client.tableExists(db, "SALES"), client.tableExists(db, "none")));
        show("missing table", () -> client.getTable(db, "none"));
        show("defaults", () -> {
            Table table = client.getTable(db, "sales");
            return List.of(
                    table.getTableName(),
                    last(table.getSd().getLocation(), 2),
                    table.getCreateTime() > 0,
                    table.getParameters().containsKey("transient_lastDdlTime"));
        });
        show("all tables", () -> new TreeSet<>(client.getAllTables(db)));
        show("by pattern", () -> client.getTables(db, "sal*"));
        show(
                "by names",
                () -> client.getTableObjectsByName(db, List.of("none", "other")).stream()
                        .map(Table::getTableName)
                        .toList());
        show(
                "by type",
                () -> client.getTableMeta(db, "o*", List.of("EXTERNAL_TABLE")).stream()
                        .map(TableMeta::getTableName)
                        .toList());
        show("fields", () -> names(client.getFields(db, "sales")));
        show("schema", () -> names(client.getSchema(db, "sales")));
        show("schema of a missing table", () -> client.getSchema(db, "none"));
    }

    private void addPartitions() {
        show("add", () -> last(client.add_partition(partition("9", "a")).getSd().getLocation(), 3));
        show("add it again", () -> client.add_partition(partition("9", "a")));
        show("add all or none", () -> client.add_partitions(Arrays.asList(partition("1", "z"), partition("9", "a"))));
        show("add two", () -> client.add_partitions(Arrays.asList(partition("10", "a"), partition("10", "b/c"))));
        show(
                "add if new",
                () -> values(client.add_partitions(
                        Arrays.asList(partition("9", "a"), partition("11", "b")),
                        /* ifNotExists= */ true,
                        /* needResults= */ true)));
        show("append", () -> client.appendPartition(db, "sales", "n=12/s=c").getValues());
        show("too few values", () -> client.add_partition(partition("1")));
        show("add to a missing table", () -> {
            Partition partition = partition("1", "a");
            partition.setTableName("none");
            return client.add_partition(partition);
        });
    }

    private void findPartitions() {
        show("names", () -> client.listPartitionNames(db, "sales", ALL));
        show("two names", () -> client.listPartitionNames(db, "sales", (short) 2));
        show("some names", () -> new TreeSet<>(client.listPartitionNames(db, "sales", List.of("", "a"), ALL)));
        show("all", () -> values(client.listPartitions(db, "sales", ALL)));
        show("some", () -> values(client.listPartitions(db, "sales", List.of("10"), ALL)));
        show(
                "with auth",
                () -> values(client.listPartitionsWithAuthInfo(db, "sales", List.of("9"), ALL, "u", List.of())));
        show(
                "by values",
                () -> client.getPartition(db, "sales", List.of("10", "b/c")).getCreateTime() > 0);
        show("by name", () -> client.getPartition(db, "sales", "n=10/s=b%2Fc").getValues());
        show("by names", () -> values(client.getPartitionsByNames(db, "sales", List.of("n=9/s=a", "n=8/s=a"))));
        show("missing", () -> client.getPartition(db, "sales", List.of("8", "a")));
        for (String filter : List.of(
                "n > 9 and s <> 'a'",
                "(n = 9 OR (10 <= n AND s = \"a\"))",
                "n not between 10 and 11",
                "s like \"b%\"",
                "id = 1",
                "n = ")) {
            show(filter, () -> values(client.listPartitionsByFilter(db, "sales", filter, ALL)));
        }
        show("count", () -> client.getNumPartitionsByFilter(db, "sales", "n >= 10"));
    }

    private void alter() {
        run("add a column", () -> addColumn("first", null));
        show("partition's columns", this::columnsOfPartition);
        run("with cascade", () -> addColumn("second", new EnvironmentContext(Map.of("CASCADE", "true"))));
        show("partition's columns", this::columnsOfPartition);
        run("change the keys", () -> {
            Table table = client.getTable(db, "sales");
            table.getPartitionKeys().removeLast();
            client.alter_table(db, "sales", table);
        });
        run("alter a missing table", () -> client.alter_table(db, "none", table("none")));
        run("rename to a taken name", () -> rename("sales"));
        run("rename", () -> rename("renamed"));
        show("all tables", () -> new TreeSet<>(client.getAllTables(db)));
        run("move a partition", () -> {
            Partition partition = client.getPartition(db, "sales", "n=9/s=a");
            partition.getSd().setLocation(partition.getSd().getLocation() + "2");
            client.alter_partitions(db, "sales", Arrays.asList(partition), null);
        });
        show(
                "its place",
                () -> last(client.getPartition(db, "sales", "n=9/s=a").getSd().getLocation(), 2));
        run("alter a missing one", () -> client.alter_partition(db, "sales", partition("8", "a"), null));
    }

    private void addColumn(String name, @Nullable EnvironmentContext context) throws TException {
        Table table = client.getTable(db, "sales");
        table.getSd().addToCols(new FieldSchema(name, "string", null));
        client.alter_table_with_environmentContext(db, "sales", table, context);
    }

    private List<String> columnsOfPartition() throws TException {
        return names(client.getPartition(db, "sales", "n=9/s=a").getSd().getCols());
    }

    private void rename(String name) throws TException {
        Table table = client.getTable(db, "other");
        table.setTableName(name);
        client.alter_table(db, "other", table);
    }

    private void drop() {
        show("drop by values", () -> client.dropPartition(db, "sales", List.of("10", "b/c"), true));
        show("drop by name", () -> client.dropPartition(db, "sales", "n=11/s=b", false));
        show("drop it again", () -> client.dropPartition(db, "sales", "n=11/s=b", false));
        show("names", () -> client.listPartitionNames(db, "sales", ALL));
        run("drop table", () -> client.dropTable(db, "renamed", true, false));
        run("drop it again", () -> client.dropTable(db, "renamed", true, false));
        run("drop a full database", () -> client.dropDatabase(db, true, false, false));
        run("with cascade", () -> client.dropDatabase(db, true, false, true));
        run("drop it again", () -> client.dropDatabase(db, true, false, true));
    }

    private Table table(String name) {
        Table table = new Table();
        table.setDbName(db);
        table.setTableName(name);
        table.setTableType("EXTERNAL_TABLE");
        table.putToParameters("EXTERNAL", "TRUE");
        table.setSd(storage());
        table.addToPartitionKeys(new FieldSchema("n", "int", null));
        table.addToPartitionKeys(new FieldSchema("s", "string", null));
        return table;
    }

    private Partition partition(String... values) {
        return new Partition(List.of(values), db, "sales", 0, 0, storage(), null);
    }

    private static StorageDescriptor storage() {
        StorageDescriptor storage = new StorageDescriptor();
        storage.addToCols(new FieldSchema("ID", "int", null));
        storage.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
        storage.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
        storage.setSerdeInfo(new SerDeInfo(null, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Map.of()));
        return storage;
    }

    private static List<String> names(List<FieldSchema> columns) {
        return columns.stream().map(FieldSchema::getName).toList();
    }

    private static List<String> values(List<Partition> partitions) {
        return partitions.stream()
                .map(partition -> String.join(" ", partition.getValues()))
                .sorted()
                .toList();
    }

    private static String last(String location, int count) {
        List<String> parts = List.of(location.split("/", -1));
        return String.join("/", parts.subList(parts.size() - count, parts.size()));
    }
}
