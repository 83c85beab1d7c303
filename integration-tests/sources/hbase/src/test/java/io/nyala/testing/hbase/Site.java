package io.nyala.testing.hbase;

import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.OutsideWriter;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** HBase beside a cluster whose daemons find it through {@code HBASE_CONF_DIR}. Both end with this JVM at the latest. */
record Site(
        HBaseProcess server, org.apache.hadoop.hbase.client.Connection hbase, TestCluster cluster, Connection session) {
    private static Site shared;

    static synchronized Site shared() throws Exception {
        if (shared == null) {
            shared = start("hbase", 2, Duration.ofSeconds(30));
        }
        return shared;
    }

    static Site start(String name, int impalads, Duration timeout) throws Exception {
        HBaseProcess server = new HBaseProcess(name);
        TestCluster cluster = TestCluster.start(
                name,
                impalads,
                options -> options.withFlag("catalogd", "--store_operation_timeout_ms=" + timeout.toMillis()),
                SiteSettings.NO_CLOUD,
                Map.of("HBASE_CONF_DIR", server.directory().toString()));
        return new Site(server, server.connect(), cluster, cluster.connect());
    }

    void execute(String... statements) throws SQLException {
        Jdbc.execute(session, statements);
    }

    List<String> rows(String query) throws SQLException {
        return Jdbc.rows(session, query);
    }

    /** The warnings of a statement, as its profile has them. */
    List<String> warnings(String sql) throws Exception {
        return cluster.profile(sql)
                .lines()
                .filter(line -> line.contains("Warning: "))
                .toList();
    }

    /** A counter of a query's profile, summed over its hosts. */
    static long counter(String profile, String name) {
        return Pattern.compile("\\b" + name + ": (?:.* \\()?(\\d+)")
                .matcher(profile)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }

    /** Through HBase's own client. */
    void createInHBase(String name, List<String> families, byte[]... splits) throws IOException {
        TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TableName.valueOf(name));
        families.forEach(family -> table.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family)));
        try (Admin admin = hbase.getAdmin()) {
            if (splits.length == 0) {
                admin.createTable(table.build());
            } else {
                admin.createTable(table.build(), splits);
            }
        }
    }

    boolean isInHBase(String name) throws IOException {
        try (Admin admin = hbase.getAdmin()) {
            return admin.tableExists(TableName.valueOf(name));
        }
    }

    void put(String name, List<Put> rows) throws IOException {
        try (Table table = hbase.getTable(TableName.valueOf(name))) {
            table.put(rows);
        }
    }

    /** @param cells a {@code family:qualifier} and a value, in turn. Both are spelt as in HBase's shell */
    static Put row(String key, String... cells) {
        Put put = new Put(Bytes.toBytesBinary(key));
        for (int i = 0; i < cells.length; i += 2) {
            String[] place = cells[i].split(":", 2);
            put.addColumn(Bytes.toBytes(place[0]), Bytes.toBytesBinary(place[1]), Bytes.toBytesBinary(cells[i + 1]));
        }
        return put;
    }

    /** As HBase's own client reads them, such as {@code key family:qualifier=value}. */
    List<String> cells(String name) throws IOException {
        List<String> cells = new ArrayList<>();
        try (Table table = hbase.getTable(TableName.valueOf(name));
                ResultScanner rows = table.getScanner(new Scan())) {
            for (Result row : rows) {
                row.listCells()
                        .forEach(cell -> cells.add("%s %s:%s=%s"
                                .formatted(
                                        Bytes.toStringBinary(row.getRow()),
                                        Bytes.toStringBinary(CellUtil.cloneFamily(cell)),
                                        Bytes.toStringBinary(CellUtil.cloneQualifier(cell)),
                                        Bytes.toStringBinary(CellUtil.cloneValue(cell)))));
            }
        }
        return cells;
    }

    /**
     * Records an external table in the metastore as Hive does, without Nyala's checks.
     *
     * @param columns such as {@code k string, n decimal(5,2)}
     * @param properties further ones of the SerDe, a key and a value in turn
     */
    void map(String name, String hbaseName, String columns, String mapping, String... properties) throws Exception {
        Map<String, String> ofSerde =
                new HashMap<>(Map.of("serialization.format", "1", "hbase.columns.mapping", mapping));
        for (int i = 0; i < properties.length; i += 2) {
            ofSerde.put(properties[i], properties[i + 1]);
        }
        StorageDescriptor storage = new StorageDescriptor();
        storage.setCols(Stream.of(columns.split(", "))
                .map(column -> column.split(" ", 2))
                .map(parts -> new FieldSchema(parts[0], parts[1], ""))
                .toList());
        storage.setSerdeInfo(new SerDeInfo(null, "org.apache.hadoop.hive.hbase.HBaseSerDe", ofSerde));
        var table = new org.apache.hadoop.hive.metastore.api.Table();
        table.setDbName("default");
        table.setTableName(name);
        table.setTableType("EXTERNAL_TABLE");
        table.setSd(storage);
        table.setPartitionKeys(List.of());
        table.setParameters(Map.of(
                "EXTERNAL",
                "TRUE",
                "storage_handler",
                "org.apache.hadoop.hive.hbase.HBaseStorageHandler",
                "hbase.table.name",
                hbaseName));
        var metastore = OutsideWriter.client(cluster.processes());
        try {
            metastore.create_table(table);
        } finally {
            metastore.getInputProtocol().getTransport().close();
        }
    }
}
