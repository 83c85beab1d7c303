package io.nyala.testing.hbase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.nyala.testing.cluster.TestCluster;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** HBase is killed under a scan, and comes back without its data. */
@Tag("slow")
class OutageTest {
    private static String create(String table, String address) {
        return "create table %s (k int, v string) stored as hbase tblproperties (%s'hbase.columns.mapping' = ':key#b,f:f')"
                .formatted(table, address);
    }

    @Test
    @Timeout(300)
    void onlyItsOwnStatementsFailAndOnlyWhileItIsDown() throws Exception {
        Site site = Site.start("hbase-outage", 1, Duration.ofSeconds(10));
        try (HBaseProcess server = site.server();
                TestCluster cluster = site.cluster();
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Files.delete(server.directory().resolve("hbase-site.xml"));
            assertThatThrownBy(() -> site.execute(create("t", ""))).hasMessageContaining("nothing says where HBase is");
            String address = "'hbase.zookeeper.quorum' = '127.0.0.1', 'hbase.zookeeper.property.clientPort' = '%d', "
                    .formatted(server.port());
            site.execute(create("t", address), "create table plain stored as orc as select 1 k");
            byte[] name = Bytes.toBytes("f");
            site.put(
                    "t",
                    IntStream.range(0, 40_000)
                            .mapToObj(key -> new Put(Bytes.toBytes(key)).addColumn(name, name, new byte[500]))
                            .toList());
            site.hbase().close();

            Connection reader = cluster.connect();
            Statement statement = reader.createStatement();
            statement.execute("set spool_query_results=false");
            ResultSet rows = statement.executeQuery("select * from t");
            assertThat(rows.next()).isTrue();
            server.close();

            List<Future<?>> doomed = new ArrayList<>();
            doomed.add(threads.submit(() -> drain(rows)));
            for (String sql : List.of(
                    "select count(*) from t",
                    "select v from t where k = 5",
                    "insert into t values (1, 'x')",
                    "drop table t",
                    create("u", address))) {
                doomed.add(threads.submit(() -> cluster.profile(sql)));
            }
            assertThat(site.rows("select k from plain")).containsExactly("1");
            for (Future<?> failing : doomed) {
                assertThatThrownBy(failing::get).hasMessageContainingAll("STORE_UNREACHABLE", "127.0.0.1");
            }
            assertThat(site.rows("describe t")).hasSize(2);

            server.launch();
            server.connect().close();
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .untilAsserted(() -> site.execute("drop table if exists t"));
            site.execute(create("t", address));
            site.execute("insert into t values (1, 'x')");
            assertThat(site.rows("select * from t")).containsExactly("1, x");
        }
    }

    private static int drain(ResultSet rows) throws SQLException {
        int count = 0;
        while (rows.next()) {
            count++;
        }
        return count;
    }
}
