package io.nyala.testing.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Scans that wait for their client, while HBase changes their region. */
@Tag("slow")
class RegionChangesTest {
    private static final int ROWS = 60_000;
    private static final TableName TABLE = TableName.valueOf("moving");
    private static Site site;

    @BeforeAll
    static void writeRows() throws Exception {
        site = Site.shared();
        site.createInHBase("moving", List.of("f"));
        byte[] name = Bytes.toBytes("f");
        site.put(
                "moving",
                IntStream.range(0, ROWS)
                        .mapToObj(key ->
                                new Put(Bytes.toBytes(key)).addColumn(name, name, Bytes.toBytes("x".repeat(500))))
                        .toList());
        site.map("moving", "moving", "k int, v string", ":key#b,f:f");
    }

    @Test
    void aScanGivesEachRowOnceThoughItsRegionMovesAndSplits() throws Exception {
        BitSet seen = new BitSet();
        try (Admin admin = site.hbase().getAdmin();
                Connection session = site.cluster().connect();
                Statement statement = session.createStatement()) {
            statement.execute("set spool_query_results=false");
            long before = rowsServed(admin);
            try (ResultSet rows = statement.executeQuery("select k, v from moving")) {
                for (int count = 0; rows.next(); count++) {
                    assertThat(seen.get(rows.getInt(1))).isFalse();
                    seen.set(rows.getInt(1));
                    if (count == 0) {
                        assertThat(rowsServed(admin) - before).isLessThan(ROWS / 2);
                        move(admin);
                    } else if (count == ROWS / 4) {
                        admin.split(TABLE, Bytes.toBytes(ROWS * 3 / 4));
                        await().atMost(Duration.ofMinutes(1))
                                .until(() -> admin.getRegions(TABLE).size() == 2);
                    }
                }
            }
        }
        assertThat(seen.cardinality()).isEqualTo(ROWS);
    }

    @Test
    void aScanFitsIntoLittleMemory() throws Exception {
        assertThat(Site.counter(
                        site.cluster().profile("set mem_limit=16m", "select max(length(v)) from moving"), "RowsRead"))
                .isEqualTo(ROWS);
    }

    @Test
    void aCancelledScanFreesItsScanners() throws Exception {
        try (Connection session = site.cluster().connect();
                Statement statement = session.createStatement()) {
            statement.execute("set spool_query_results=false");
            assertThat(statement.executeQuery("select k, v from moving").next()).isTrue();
            assertThat(site.server().openScanners()).isPositive();
            statement.cancel();
            // A server waits a minute before it drops a scanner itself.
            await().atMost(Duration.ofSeconds(40)).until(() -> site.server().openScanners() == 0);
        }
    }

    private static long rowsServed(Admin admin) throws IOException {
        long count = 0;
        for (ServerName server : admin.getRegionServers()) {
            count += admin.getRegionMetrics(server, TABLE).stream()
                    .mapToLong(region -> region.getReadRequestCount())
                    .sum();
        }
        return count;
    }

    private static void move(Admin admin) throws IOException {
        RegionInfo region = admin.getRegions(TABLE).getFirst();
        for (ServerName server : admin.getRegionServers()) {
            if (!admin.getRegions(server).contains(region)) {
                admin.move(region.getEncodedNameAsBytes(), server);
                assertThat(admin.getRegions(server)).contains(region);
                return;
            }
        }
        throw new AssertionError("there is no other server");
    }
}
