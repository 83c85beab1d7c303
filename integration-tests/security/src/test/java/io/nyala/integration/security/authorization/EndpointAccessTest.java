package io.nyala.integration.security.authorization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.integration.security.SecuredCluster;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** catalogd's metastore endpoint asks for what the like statements do. */
class EndpointAccessTest {
    private static final String DATABASE = "served";

    private static Client admin;
    private static ThriftHiveMetastore.Client bob;

    @BeforeAll
    static void connect() throws Exception {
        admin = Client.of(SecuredCluster.ADMIN);
        admin.run(
                "create database served",
                "create table served.secret (a int) partitioned by (k int)",
                "create view served.shown as select a from served.secret",
                "grant create on database served to user bob",
                "grant select on table served.shown to user bob");
        bob = SecuredCluster.shared().metastore("bob");
    }

    @AfterAll
    static void drop() throws SQLException {
        bob.getInputProtocol().getTransport().close();
        admin.run("drop database served cascade");
        admin.close();
    }

    @Test
    void whatMayNotBeReadIsMissing() throws Exception {
        ThriftHiveMetastore.Client dave = SecuredCluster.shared().metastore("dave");
        try (var _ = dave.getInputProtocol().getTransport()) {
            assertThat(dave.get_all_databases()).doesNotContain(DATABASE);
            assertThat(dave.get_all_tables(DATABASE)).isEmpty();
            assertThatThrownBy(() -> dave.get_database(DATABASE)).isInstanceOf(NoSuchObjectException.class);
            isDenied(() -> dave.create_table(table("daves")));
            isDenied(() -> dave.create_database(new Database("daves", null, null, null)));
        }
        assertThat(bob.get_all_tables(DATABASE)).contains("secret", "shown");
        assertThat(bob.get_table_meta(DATABASE, "s*", List.of()))
                .singleElement()
                .hasFieldOrPropertyWithValue("tableName", "shown");
        assertThatThrownBy(() -> read("secret")).isInstanceOf(NoSuchObjectException.class);
        assertThatThrownBy(() -> bob.get_partitions(DATABASE, "secret", (short) -1))
                .isInstanceOf(NoSuchObjectException.class);
        assertThat(read("shown").getViewExpandedText()).isNull();
    }

    @Test
    void othersObjectsCannotBeChanged() {
        isDenied(() -> bob.drop_table(DATABASE, "secret", true));
        isDenied(() -> bob.alter_table(DATABASE, "secret", table("secret")));
        isDenied(() -> bob.add_partition(partition("secret", null)));
        isDenied(() -> bob.drop_partition(DATABASE, "secret", List.of("1"), true));
        isDenied(() -> bob.alter_database(DATABASE, bob.get_database(DATABASE)));
        isDenied(() -> bob.drop_database(DATABASE, true, true));
    }

    @Test
    void aCreatorOwnsATableButCannotPointItElsewhere(@TempDir Path elsewhere) throws Exception {
        Table claimed = table("bobs");
        claimed.setOwner("admin");
        bob.create_table(claimed);
        Table stored = read("bobs");
        assertThat(stored.getOwner()).isEqualTo("bob");
        bob.add_partition(partition("bobs", stored.getSd().getLocation() + "/one"));

        for (Consumer<Table> escape : List.<Consumer<Table>>of(
                table -> table.getSd().setLocation("file:" + elsewhere),
                table -> table.putToParameters("avro.schema.url", "file:" + elsewhere),
                table -> table.putToParameters("kudu.table_name", "theirs"),
                table -> table.setViewExpandedText("select * from served.secret"))) {
            Table fresh = table("fresh");
            Table changed = stored.deepCopy();
            escape.accept(fresh);
            escape.accept(changed);
            isDenied(() -> bob.create_table(fresh));
            isDenied(() -> bob.alter_table(DATABASE, "bobs", changed));
        }
        isDenied(() -> bob.alter_partition(
                DATABASE, "bobs", partition("bobs", stored.getSd().getLocation() + "/../secret")));
        bob.drop_table(DATABASE, "bobs", true);
    }

    @Test
    void aRenameDoesNotLeadToAnotherTableOfAStore() throws Exception {
        ThriftHiveMetastore.Client root = SecuredCluster.shared().metastore(SecuredCluster.ADMIN);
        try (var _ = root.getInputProtocol().getTransport()) {
            for (Map<String, String> properties : List.of(
                    Map.of("storage_handler", "org.apache.hadoop.hive.hbase.HBaseStorageHandler"),
                    Map.of("table_type", "ICEBERG", "iceberg.catalog", "hadoop.catalog"))) {
                Table given = table("given");
                given.setOwner("bob");
                given.setParameters(new HashMap<>(properties));
                root.create_table(given);
                try {
                    Table renamed = read("given");
                    renamed.setTableName("theirs");
                    assertThatThrownBy(() -> bob.alter_table(DATABASE, "given", renamed))
                            .hasMessageContaining("that its store knows by that name");
                } finally {
                    root.drop_table(DATABASE, "given", true);
                }
            }
        }
    }

    @Test
    void thePolicyIsHiddenFromAdministratorsToo() throws Exception {
        ThriftHiveMetastore.Client root = SecuredCluster.shared().metastore(SecuredCluster.ADMIN);
        try (var _ = root.getInputProtocol().getTransport()) {
            assertThat(root.get_all_databases()).contains(DATABASE).doesNotContain("nyala_authorization");
            assertThat(root.get_all_tables("@hive#@hive#Nyala_Authorization")).isEmpty();
            Table moved =
                    root.get_table_req(new GetTableRequest(DATABASE, "shown")).getTable();
            moved.setDbName("nyala_authorization");
            assertThatThrownBy(() -> root.alter_table(DATABASE, "shown", moved)).hasMessageContaining("no database");
        }
    }

    private static void isDenied(ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(MetaException.class).hasMessageContaining("' needs ");
    }

    private static Table read(String name) throws TException {
        return bob.get_table_req(new GetTableRequest(DATABASE, name)).getTable();
    }

    private static Table table(String name) {
        Table table = new Table();
        table.setDbName(DATABASE);
        table.setTableName(name);
        table.setSd(storage(null));
        table.setPartitionKeys(List.of(new FieldSchema("k", "int", null)));
        return table;
    }

    private static Partition partition(String table, String location) {
        return new Partition(List.of("1"), DATABASE, table, 0, 0, storage(location), new HashMap<>());
    }

    private static StorageDescriptor storage(String location) {
        StorageDescriptor storage = new StorageDescriptor();
        storage.setCols(List.of(new FieldSchema("a", "int", null)));
        storage.setSerdeInfo(new SerDeInfo());
        storage.setLocation(location);
        return storage;
    }
}
