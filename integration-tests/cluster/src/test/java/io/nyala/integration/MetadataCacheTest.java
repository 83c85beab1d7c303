package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.minicluster.Polling;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** The caches of catalogd and a coordinator, on a cluster in which nothing is read again for its age alone. */
@Tag("slow")
class MetadataCacheTest {
    @AutoClose
    private static final TestCluster CLUSTER = TestCluster.start(
            "metadata-cache",
            1,
            options -> options.withFlag("catalogd", "--max_metadata_staleness_s=3600")
                    .withFlag("catalogd", "--metastore_poll_interval_ms=3600000")
                    .withFlag("catalogd", "--hms_event_polling_interval_s=0"));

    private Connection connection;
    private String database;

    @TempDir
    Path directory;

    @BeforeEach
    void createTable(TestInfo test) throws Exception {
        database = test.getTestMethod().orElseThrow().getName();
        connection = CLUSTER.connect();
        execute(
                connection,
                "create database " + database,
                "use " + database,
                "create external table t (n int) partitioned by (p int) stored as textfile location '%s'"
                        .formatted(directory.toUri()));
        write("p=1/a", "1");
        write("p=2/a", "2");
        execute(connection, "alter table t recover partitions");
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void onlyPartitionsThatSurvivePruningAreListedAndFetched() throws Exception {
        double listed = count("catalogd", "catalog_listing_calls_total");
        double fetched = count("impalad-0", "catalog_cache_partitions_fetched_total");

        assertThat(rows(connection, "select n from t where p > 1")).containsExactly("2");
        execute(
                connection,
                "alter table t add partition (p = 3)",
                "describe t",
                "alter table t drop partition (p = 1)");
        assertThat(rows(connection, "select n from t where p = 2")).containsExactly("2");

        assertThat(count("catalogd", "catalog_listing_calls_total")).isEqualTo(listed + 1);
        assertThat(count("impalad-0", "catalog_cache_partitions_fetched_total")).isEqualTo(fetched + 1);
    }

    @Test
    void anInsertOutdatesThePartitionsThatReadItsFilesAndNoOthers() throws Exception {
        assertThat(sum()).isEqualTo("3");
        double fetched = count("impalad-0", "catalog_cache_partitions_fetched_total");
        execute(connection, "insert into t partition (p = 1) values (10)");
        assertThat(sum()).isEqualTo("13");
        assertThat(count("impalad-0", "catalog_cache_partitions_fetched_total")).isEqualTo(fetched + 1);

        execute(connection, "alter table t add partition (p = 3) location 'file:" + directory.resolve("p=2") + "'");
        assertThat(sum()).isEqualTo("15");
        execute(connection, "insert into t partition (p = 2) values (100)");
        assertThat(sum()).isEqualTo("215");
    }

    @Test
    void withoutTheStatestoreChangesAreAskedFor() throws Exception {
        assertThat(sum()).isEqualTo("3");
        CLUSTER.processes().kill("statestored");
        try {
            var hive = OtherEngine.connect(CLUSTER);
            Table table = hive.get_table_req(new GetTableRequest(database, "t")).getTable();
            table.getSd().addToCols(new FieldSchema("added", "int", ""));
            hive.alter_table(database, "t", table);
            hive.getInputProtocol().getTransport().close();

            assertThat(Polling.until(Watch.PATIENCE, () -> answers("describe t", found -> found.size() == 3)))
                    .isTrue();
        } finally {
            CLUSTER.processes().restart("statestored");
        }
    }

    @Test
    void aWarmQueryAsksNeitherTheMetastoreNorTheFileSystemForMetadata() throws Exception {
        double cold = metadataCalls();
        assertThat(sum()).isEqualTo("3");
        double warm = metadataCalls();

        assertThat(sum()).isEqualTo("3");

        assertThat(warm).isGreaterThan(cold);
        assertThat(metadataCalls()).isEqualTo(warm);
    }

    private static double metadataCalls() throws IOException {
        return count("catalogd", "catalog_metastore_calls_total") + count("catalogd", "catalog_listing_calls_total");
    }

    @Test
    void newFilesAreSeenByTheOptionOrARefreshOfTheirPartition() throws Exception {
        assertThat(sum()).isEqualTo("3");
        write("p=1/b", "10");
        write("p=2/b", "100");
        assertThat(sum()).isEqualTo("3");

        execute(connection, "refresh t partition (p = 1) partition (p = 9)");
        assertThat(sum()).isEqualTo("13");
        execute(connection, "set max_metadata_staleness_s=0");
        assertThat(sum()).isEqualTo("113");
    }

    @Test
    void aQueryOrInsertThatMissesAFileRunsAgain() throws Exception {
        execute(connection, "create table copy (n int)");
        assertThat(sum()).isEqualTo("3");

        Files.delete(directory.resolve("p=1/a"));
        write("p=1/b", "10");
        assertThat(sum()).isEqualTo("12");
        write("p=2/a", "2000");
        assertThat(sum()).isEqualTo("2010");
        FileUtil.fullyDelete(directory.resolve("p=2").toFile());
        execute(connection, "insert into copy select n from t");

        assertThat(rows(connection, "select n from copy")).containsExactly("10");
    }

    @Test
    void aFileThatIsGoneIsMissedBeforeTheFirstOfManyRows() throws Exception {
        // More than the coordinator holds for a client, so the scan stops long before the last file.
        String many = "7\n".repeat(100_000);
        for (int file = 0; file < 8; file++) {
            write("p=1/many" + file, many);
        }
        assertThat(sum()).isEqualTo("5600003");
        Files.delete(directory.resolve("p=2/a"));

        execute(connection, "set mt_dop=1");
        assertThat(rows(connection, "select n from t")).hasSize(800_001);
    }

    @Test
    void changesThatNobodyHasHeardOfYetFailNoQuery() throws Exception {
        assertThat(sum()).isEqualTo("3");
        var hive = OtherEngine.connect(CLUSTER);
        Table table = hive.get_table_req(new GetTableRequest(database, "t")).getTable();
        table.getSd().addToCols(new FieldSchema("added", "int", ""));
        hive.alter_table(database, "t", table);
        assertThat(rows(connection, "select count(added) from t")).containsExactly("0");

        var partition = hive.get_partition(database, "t", List.of("2"));
        Files.move(directory.resolve("p=2"), directory.resolve("moved"));
        partition.getSd().setLocation("file:" + directory.resolve("moved"));
        hive.alter_partition(database, "t", partition);
        hive.getInputProtocol().getTransport().close();
        assertThat(sum()).isEqualTo("3");
    }

    @Test
    void directoriesAreDiscoveredOnlyWhereATableAsks() throws Exception {
        write("p=03/a", "30");
        write("p=x/a", "99");
        execute(connection, "set max_metadata_staleness_s=0");
        assertThat(sum()).isEqualTo("3");

        execute(connection, "alter table t set tblproperties ('discover.partitions'='true')");
        assertThat(rows(connection, "select p from t order by p")).containsExactly("1", "2", "3");
        write("p=4/a", "400");
        assertThat(sum()).isEqualTo("433");
        assertThat(warningsOfAScan()).singleElement().asString().contains("p=x");
    }

    @Test
    void aQuerySeesAllOfAWriteToSeveralPartitionsOrNone() throws Exception {
        execute(connection, "truncate t");
        String values =
                IntStream.rangeClosed(1, 4).mapToObj(p -> "(1, " + p + ")").collect(Collectors.joining(", "));
        List<Future<?>> writers = new ArrayList<>();
        for (String verb : List.of("into", "overwrite")) {
            writers.add(Watch.inBackground(() -> {
                try (Connection writer = CLUSTER.connect(0, database)) {
                    for (int i = 0; i < 6; i++) {
                        execute(writer, "insert " + verb + " t partition (p) values " + values);
                    }
                }
                return null;
            }));
        }
        while (!writers.stream().allMatch(Future::isDone)) {
            // It leaves one partition fresher in the caches than the others.
            rows(connection, "select n from t where p = 1");
            List<String> sums = rows(connection, "select sum(n) from t group by p");
            if (!sums.isEmpty()) {
                assertThat(sums).hasSize(4).containsOnly(sums.getFirst());
            }
        }
        for (Future<?> writer : writers) {
            writer.get();
        }
    }

    @Test
    void cachedTablesOutliveTheMetastoreAndCatalogd() throws Exception {
        assertThat(sum()).isEqualTo("3");
        execute(connection, "set max_metadata_staleness_s=0");
        CLUSTER.processes().kill("metastore");
        try {
            assertThatThrownBy(() -> execute(connection, "alter table t add partition (p = 5)"))
                    .hasMessageContaining("METASTORE_UNREACHABLE");
            assertThatThrownBy(() -> execute(connection, "refresh t")).hasMessageContaining("METASTORE_UNREACHABLE");
            write("p=1/b", "10");
            assertThat(sum()).isEqualTo("13");

            CLUSTER.processes().kill("catalogd");
            assertThat(sum()).isEqualTo("13");
            assertThat(warningsOfAScan())
                    .anyMatch(text -> text.contains("may be out of date") && text.contains("catalogd"));
            assertThatThrownBy(() -> execute(connection, "drop table t")).hasMessageContaining("CATALOG_UNREACHABLE");
        } finally {
            CLUSTER.processes().restart("metastore");
            CLUSTER.processes().restart("catalogd");
        }
        write("p=2/b", "100");
        assertThat(Polling.until(Watch.PATIENCE, () -> answers("select sum(n) from t", List.of("113")::equals)))
                .isTrue();
    }

    private boolean answers(String query, Predicate<List<String>> test) {
        try {
            return test.test(rows(connection, query));
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private String sum() throws SQLException {
        return rows(connection, "select sum(n) from t").getFirst();
    }

    private List<String> warningsOfAScan() throws IOException, ClientException {
        try (Session session = Session.open(CLUSTER.endpoint(0))) {
            session.execute("set max_metadata_staleness_s=0");
            try (Operation operation = session.submit("select * from " + database + ".t")) {
                operation.await();
                return operation.report(Operation.Report.WARNINGS);
            }
        }
    }

    private void write(String file, String content) throws IOException {
        Files.createDirectories(directory.resolve(file).getParent());
        Files.writeString(directory.resolve(file), content);
    }

    private static double count(String daemon, String metric) throws IOException {
        return Watch.gauge(CLUSTER, daemon, metric);
    }
}
