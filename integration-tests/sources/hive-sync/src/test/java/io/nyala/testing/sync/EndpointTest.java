package io.nyala.testing.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.AppendPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.CreateDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.CreateTableRequest;
import org.apache.hadoop.hive.metastore.api.DropDatabaseRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionRequest;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.DropTableRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetDatabaseObjectsRequest;
import org.apache.hadoop.hive.metastore.api.GetFieldsRequest;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByFilterRequest;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PartitionsRequest;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.hadoop.hive.metastore.api.SQLPrimaryKey;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What catalogd adds to a metastore's answers, and the calls of Hive 4.2. */
@Timeout(300)
@ParameterizedClass
@EnumSource(Site.class)
class EndpointTest {
    private static final short ALL = -1;

    private final Site site;
    private final String db = "d" + UUID.randomUUID().toString().replace("-", "");

    @AutoClose
    private MetastoreConnection client;

    EndpointTest(Site site) {
        this.site = site;
    }

    @BeforeEach
    void connect() throws TException {
        client = site.connect();
        client.create_database_req(new CreateDatabaseRequest(db));
    }

    @Test
    @Tag("slow")
    void queriesSeeEachChangeAtOnce(@TempDir Path directory) throws Exception {
        Files.writeString(Files.createDirectory(directory.resolve("one")).resolve("rows"), "1\u0001x\n");
        Files.writeString(Files.createDirectory(directory.resolve("two")).resolve("rows"), "2\u0001y\n");
        String query = "select * from " + db + ".t";
        client.create_table(table("t", "p"));
        site.awaitRows(query);

        client.add_partition(partition("a", "file:" + directory.resolve("one")));
        site.awaitRows(query, "1, a");

        client.alter_partition(db, "t", partition("a", "file:" + directory.resolve("two")));
        site.awaitRows(query, "2, a");

        Table wider = client.table(db, "t");
        wider.getSd().addToCols(new FieldSchema("name", "string", null));
        client.alter_table_with_cascade(db, "t", wider, true);
        site.awaitRows(query, "2, y, a");

        client.drop_partition(db, "t", List.of("a"), false);
        site.awaitRows(query);

        client.drop_database(db, true, true);
        await().untilAsserted(() -> assertThatThrownBy(() -> site.rows(query)).hasMessageContaining("UNKNOWN_"));
    }

    @Test
    void filesAreDeletedOnlyIfTheyAreTheTablesOwnAndThatIsAskedFor() throws Exception {
        Table managed = table("t", "p");
        managed.setTableType("MANAGED_TABLE");
        managed.setParameters(Map.of());
        client.create_table(managed);
        Path kept = directoryOf(client.append_partition(db, "t", List.of("a")).getSd());
        Path deleted =
                directoryOf(client.append_partition(db, "t", List.of("b")).getSd());
        client.create_table(table("external"));
        Path external = directoryOf(client.table(db, "external").getSd());

        client.drop_partition(db, "t", List.of("a"), /* deleteData= */ false);
        client.drop_partition(db, "t", List.of("b"), /* deleteData= */ true);
        client.drop_table(db, "external", /* deleteData= */ true);
        client.drop_database(db, /* deleteData= */ false, /* cascade= */ true);

        assertThat(List.of(kept, external)).allMatch(Files::isDirectory);
        assertThat(deleted).doesNotExist();
    }

    @Test
    void anAlterationWithoutATypeLeavesATableExternal() throws Exception {
        client.create_table(table("t"));
        Table bare = table("t");
        bare.unsetTableType();
        bare.unsetParameters();
        client.alter_table(db, "t", bare);

        Table stored = client.table(db, "t");
        assertThat(stored.getTableType()).isEqualTo("EXTERNAL_TABLE");
        client.drop_table(db, "t", /* deleteData= */ true);
        assertThat(directoryOf(stored.getSd())).isDirectory();
    }

    @Test
    void anIcebergPointerMovesOnlyFromWhereItIs() throws TException {
        Table table = table("t");
        table.putToParameters("metadata_location", "1");
        client.create_table(table);

        client.alter_table_with_environment_context(db, "t", pointing("2", null), expecting("1"));
        client.alter_table(db, "t", pointing("3", "2"));

        AlterTableRequest late = new AlterTableRequest(db, "t", pointing("4", "3"));
        late.setExpectedParameterKey("metadata_location");
        late.setExpectedParameterValue("2");
        for (ThrowingCallable stale : List.<ThrowingCallable>of(
                () -> client.alter_table_req(late),
                () -> client.alter_table_with_environment_context(db, "t", pointing("4", "2"), expecting("2")),
                () -> client.alter_table(db, "t", pointing("4", "2")),
                () -> client.alter_table(db, "t", table))) {
            assertThatThrownBy(stale)
                    .isInstanceOf(MetaException.class)
                    .hasMessageStartingWith(
                            "The table has been modified. The parameter value for key 'metadata_location' is not");
        }
        assertThat(client.table(db, "t").getParameters()).containsEntry("metadata_location", "3");
    }

    @Test
    void ofClientsThatCommitAtOnceOneWins() throws Exception {
        Table table = table("t");
        table.putToParameters("metadata_location", "start");
        client.create_table(table);
        List<Callable<Optional<String>>> commits = new ArrayList<>();
        for (String pointer : List.of("a", "b", "c", "d", "e", "f")) {
            Table next = pointing(pointer, "start");
            commits.add(() -> {
                try (MetastoreConnection own = site.connect()) {
                    own.alter_table_with_environment_context(db, "t", next, expecting("start"));
                    return Optional.of(pointer);
                } catch (MetaException _) {
                    return Optional.empty();
                }
            });
        }
        List<String> winners = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            threads.invokeAll(commits).forEach(outcome -> outcome.resultNow().ifPresent(winners::add));
        }
        assertThat(winners)
                .containsExactly(client.table(db, "t").getParameters().get("metadata_location"));
    }

    @Test
    void theCallsOfHive42AreServed() throws TException {
        client.create_table_req(new CreateTableRequest(table("t", "p")));
        List<FieldSchema> columns =
                client.get_fields_req(new GetFieldsRequest(db, "t")).getFields();
        Partition bare = partition("a", null);
        bare.getSd().unsetCols();
        AddPartitionsRequest addition = new AddPartitionsRequest(db, "t", List.of(bare, partition("", null)), false);
        addition.setSkipColumnSchemaForPartition(true);
        addition.setPartitionColSchema(columns);
        assertThat(client.add_partitions_req(addition).getPartitions())
                .extracting(one -> one.getSd().getCols())
                .containsExactly(columns, columns);

        AppendPartitionsRequest append = new AppendPartitionsRequest(db, "t");
        append.setName("p=b");
        client.append_partition_req(append);
        assertThat(client.fetch_partition_names_req(new PartitionsRequest(db, "t")))
                .containsExactly("p=__HIVE_DEFAULT_PARTITION__", "p=a", "p=b");
        assertThat(client.get_partitions_by_filter_req(new GetPartitionsByFilterRequest(db, "t", "p > 'a'")))
                .extracting(Partition::getValues)
                .containsExactly(List.of("b"));

        DropPartitionRequest drop = new DropPartitionRequest(db, "t");
        drop.setPartVals(List.of("b"));
        assertThat(client.drop_partition_req(drop)).isTrue();
        DropPartitionsRequest some = new DropPartitionsRequest(db, "t", RequestPartsSpec.names(List.of("p=a", "p=b")));
        some.setIfExists(false);
        assertThatThrownBy(() -> client.drop_partitions_req(some)).isInstanceOf(NoSuchObjectException.class);
        some.setIfExists(true);
        assertThat(client.drop_partitions_req(some).getPartitions()).hasSize(1);
        assertThat(client.get_partitions_req(new PartitionsRequest(db, "t")).getPartitions())
                .hasSize(1);

        GetDatabaseObjectsRequest databases = new GetDatabaseObjectsRequest();
        databases.setPattern(db);
        assertThat(client.get_databases_req(databases).getDatabases()).hasSize(1);
        client.drop_table_req(new DropTableRequest(db, "t"));
        client.drop_database_req(new DropDatabaseRequest(db, false, true, false));
        client.drop_database_req(new DropDatabaseRequest(db, /* ignoreUnknownDb= */ true, true, false));
        assertThat(client.get_databases(db)).isEmpty();
        assertThatThrownBy(() -> client.get_partitions(db, "t", ALL)).isInstanceOf(NoSuchObjectException.class);
    }

    @Test
    void whatIsNotServedIsRefusedByName() throws TException {
        Table transactional = table("t");
        transactional.putToParameters("transactional", "true");
        assertThatThrownBy(() -> client.create_table(transactional)).hasMessageContaining("transactional tables");
        CreateTableRequest keyed = new CreateTableRequest(table("t"));
        keyed.addToPrimaryKeys(new SQLPrimaryKey(db, "t", "id", 1, "key", false, false, false));
        assertThatThrownBy(() -> client.create_table_req(keyed)).hasMessageContaining("constraints are not served");
        assertThatThrownBy(() -> client.create_table(table("t", "ID"))).hasMessageContaining("two columns named `id`");
        assertThatThrownBy(() -> client.create_table(table("../t"))).isInstanceOf(InvalidObjectException.class);
        assertThatThrownBy(() -> client.create_table(new Table())).hasMessageContaining("lacks the name of a database");
        assertThatThrownBy(() -> client.get_database("@spark#" + db)).hasMessageContaining("no catalog `spark`");
        assertThat(client.get_all_tables("@hive#" + db)).isEmpty();
    }

    @Tag("slow")
    @Test
    void manyWidePartitionsComeAndGoInOneCall() throws TException {
        Table table = table("t", "p");
        IntStream.range(0, 20).forEach(i -> table.getSd().addToCols(new FieldSchema("c" + i, "string", null)));
        client.create_table(table);
        List<Partition> partitions = IntStream.range(0, 1100)
                .mapToObj(i -> partition(Integer.toString(i), null))
                .toList();
        partitions.forEach(one -> one.getSd().setCols(table.getSd().getCols()));

        assertThat(client.add_partitions(partitions)).isEqualTo(1100);

        assertThat(client.get_partitions(db, "t", ALL))
                .hasSize(1100)
                .allMatch(one -> one.getSd().getColsSize() == 21);
    }

    private Table pointing(String pointer, String previous) throws TException {
        Table table = client.table(db, "t");
        table.putToParameters("metadata_location", pointer);
        if (previous != null) {
            table.putToParameters("previous_metadata_location", previous);
        }
        return table;
    }

    private static EnvironmentContext expecting(String pointer) {
        return new EnvironmentContext(
                Map.of("expected_parameter_key", "metadata_location", "expected_parameter_value", pointer));
    }

    private Table table(String name, String... keys) {
        Table table = new Table();
        table.setDbName(db);
        table.setTableName(name);
        table.setTableType("EXTERNAL_TABLE");
        table.putToParameters("EXTERNAL", "TRUE");
        table.setSd(storage(null));
        Stream.of(keys).forEach(key -> table.addToPartitionKeys(new FieldSchema(key, "string", null)));
        return table;
    }

    private Partition partition(String value, String location) {
        return new Partition(List.of(value), db, "t", 0, 0, storage(location), null);
    }

    private static StorageDescriptor storage(String location) {
        StorageDescriptor storage = new StorageDescriptor();
        storage.addToCols(new FieldSchema("id", "int", null));
        storage.setLocation(location);
        storage.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
        storage.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
        storage.setSerdeInfo(new SerDeInfo(null, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", Map.of()));
        return storage;
    }

    private static Path directoryOf(StorageDescriptor storage) {
        return Path.of(URI.create(storage.getLocation()));
    }
}
