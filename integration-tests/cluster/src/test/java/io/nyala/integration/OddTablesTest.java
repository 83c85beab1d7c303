package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.testing.cluster.TestCluster;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables whose records another engine has left broken or misleading. */
class OddTablesTest extends OwnDatabaseSuite {
    private static final String DATABASE = "odd_tables";

    enum Damage {
        MALFORMED_TYPE("column `n`"),
        NO_LOCATION("location"),
        LOCATION_IS_A_FILE("is a file"),
        MALFORMED_AVRO_SCHEMA("schema"),
        UNKNOWN_FORMAT("a.Missing");

        final String cause;

        Damage(String cause) {
            this.cause = cause;
        }
    }

    OddTablesTest() {
        super(DATABASE);
    }

    @BeforeEach
    void writeRows() throws Exception {
        Files.writeString(directory.resolve("rows"), "7\n");
    }

    @ParameterizedTest
    @EnumSource
    void aBrokenTableFailsAloneAndCanBeDropped(Damage damage) throws Exception {
        String definition = "(n int) stored as textfile location '" + directory.toUri() + "'";
        execute(connection, "create external table sound " + definition, "create external table broken " + definition);
        Table table = table("broken");
        inflict(damage, table.getSd());
        hive.alter_table_with_environment_context(
                DATABASE, "broken", table, new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true")));

        assertThatThrownBy(() -> rows(connection, "select * from broken"))
                .hasMessageContaining(damage.cause)
                .hasMessageNotContaining("INTERNAL_ERROR");
        assertThat(rows(connection, "select n from sound")).containsExactly("7");
        assertThat(rows(connection, "show tables")).containsExactly("broken", "sound");
        assertThat(tablesWithColumns()).contains("sound");

        execute(connection, "drop table broken");
        assertThat(rows(connection, "show tables")).containsExactly("sound");
        assertThat(directory.resolve("rows")).exists();
    }

    private void inflict(Damage damage, StorageDescriptor storage) {
        switch (damage) {
            case MALFORMED_TYPE -> storage.getCols().getFirst().setType("map<int");
            case NO_LOCATION -> storage.unsetLocation();
            case LOCATION_IS_A_FILE -> storage.setLocation("file:" + directory.resolve("rows"));
            case MALFORMED_AVRO_SCHEMA -> {
                storage.setInputFormat("org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat");
                storage.getSerdeInfo().setSerializationLib("org.apache.hadoop.hive.serde2.avro.AvroSerDe");
                storage.getSerdeInfo().putToParameters("avro.schema.literal", "{");
            }
            case UNKNOWN_FORMAT -> storage.setInputFormat("a.Missing");
        }
    }

    @Test
    void aDeltaTableIsNotReadAsPlainFiles() throws Exception {
        Files.writeString(Files.createDirectory(directory.resolve("_delta_log")).resolve("0.json"), "{}");
        String place = "'" + TestCluster.shared().publish(directory) + "'";
        execute(
                connection,
                "create external table plain (n int) stored as textfile location " + place,
                "create external table keyed (n int) partitioned by (p int) stored as textfile location " + place,
                "create table known (n int) stored as parquet tblproperties ('spark.sql.sources.provider' = 'DELTA')");

        for (String sql : List.of(
                "select * from plain",
                "alter table keyed recover partitions",
                "select * from read_files(" + place + ")",
                "select * from known")) {
            assertThatThrownBy(() -> rows(connection, sql)).hasMessageContainingAll("NOT_SUPPORTED", "Delta Lake");
        }
    }

    @Test
    void hdfsCachingIsIgnoredOutsideHdfs() throws Exception {
        execute(connection, "create external table moved (n int) partitioned by (p int) stored as textfile");
        Map<String, String> caching = Map.of("cache_directive_id", "42", "cache_replication", "2");
        Table table = table("moved");
        caching.forEach(table::putToParameters);
        hive.alter_table(DATABASE, "moved", table);
        table.getSd().setLocation("file:" + directory);
        hive.add_partition(new Partition(List.of("1"), DATABASE, "moved", 0, 0, table.getSd(), caching));

        assertThat(rows(connection, "select * from moved")).containsExactly("7, 1");
        execute(
                connection,
                "insert into moved partition (p = 2) values (8)",
                "alter table moved drop partition (p = 1)");
        assertThat(rows(connection, "select * from moved")).containsExactly("8, 2");
    }

    private List<String> tablesWithColumns() throws SQLException {
        List<String> tables = new ArrayList<>();
        try (ResultSet columns = connection.getMetaData().getColumns(null, DATABASE, "%", "%")) {
            while (columns.next()) {
                tables.add(columns.getString("TABLE_NAME"));
            }
        }
        return tables;
    }

    private Table table(String name) throws TException {
        return hive.get_table_req(new GetTableRequest(DATABASE, name)).getTable();
    }
}
