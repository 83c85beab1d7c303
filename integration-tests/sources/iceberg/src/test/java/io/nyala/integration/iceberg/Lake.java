package io.nyala.integration.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hive.HiveCatalog;

/** A session in a database of its own, and Iceberg's library on the same catalog. */
final class Lake implements AutoCloseable {
    private static final Pattern FILES_OPENED = Pattern.compile("FileRangesOpened: (\\d+)");
    private static TestCluster shared;
    private static HiveCatalog hive;

    final TestCluster cluster;
    final Catalog catalog;
    final String database;
    private final Connection connection;

    Lake(TestCluster cluster, Catalog catalog, String database) throws IOException, SQLException {
        this.cluster = cluster;
        this.catalog = catalog;
        this.database = database;
        connection = cluster.connect();
        // The library's commits are then seen at once.
        execute(
                "create database if not exists " + database,
                "use " + database,
                "set max_metadata_staleness_s=0",
                "set timezone='UTC'");
    }

    /** On the one cluster of this JVM, which has a Hive Metastore. */
    static synchronized Lake onHive(String database) {
        try {
            if (shared == null) {
                shared = TestCluster.start("iceberg", 2, options -> options);
                var metastore = shared.processes().node("metastore").endpoint();
                hive = new HiveCatalog();
                hive.setConf(hadoop());
                hive.initialize("hive", Map.of("uri", "thrift://" + metastore.host() + ":" + metastore.port()));
            }
            return new Lake(shared, hive, database);
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Hadoop's local file system would start a process to set the permissions of each file. */
    static Configuration hadoop() {
        Configuration configuration = new Configuration();
        configuration.setClass("fs.file.impl", QuickFileSystem.class, FileSystem.class);
        configuration.setBoolean("fs.file.impl.disable.cache", true);
        return configuration;
    }

    public static final class QuickFileSystem extends org.apache.hadoop.fs.RawLocalFileSystem {
        @Override
        public void setPermission(Path path, org.apache.hadoop.fs.permission.FsPermission permission) {}

        @Override
        public String getScheme() {
            return "file";
        }
    }

    Lake newSession() throws IOException, SQLException {
        return new Lake(cluster, catalog, database);
    }

    Table create(String name, Schema schema, PartitionSpec spec, Map<String, String> properties) {
        return catalog.createTable(TableIdentifier.of(database, name), schema, spec, properties);
    }

    Table load(String name) {
        return catalog.loadTable(TableIdentifier.of(database, name));
    }

    void execute(String... statements) throws SQLException {
        Jdbc.execute(connection, statements);
    }

    List<String> rows(String sql) throws SQLException {
        return Jdbc.rows(connection, sql);
    }

    void assertFails(String sql, String... parts) {
        assertThatThrownBy(() -> rows(sql)).hasMessageContainingAll(parts);
    }

    /** Both engines give these rows of a table. */
    void assertRows(String table, String... expected) throws SQLException {
        assertThat(rows("select * from " + table)).as("Nyala's rows").containsExactlyInAnyOrder(expected);
        assertThat(Library.rows(load(table))).as("the library's rows").containsExactlyInAnyOrder(expected);
    }

    String profile(String sql) throws Exception {
        return cluster.profile(
                "use " + database, "set max_metadata_staleness_s=0", "set timezone='UTC'", "set num_nodes=1", sql);
    }

    int filesOpened(String sql) throws Exception {
        return FILES_OPENED
                .matcher(profile(sql))
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .max()
                .orElse(0);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
