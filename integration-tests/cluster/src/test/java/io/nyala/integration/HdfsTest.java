package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.launch.Program;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.ha.HAServiceProtocol;
import org.apache.hadoop.ha.protocolPB.HAServiceProtocolClientSideTranslatorPB;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.CachePoolInfo;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A name service of two NameNodes and three DataNodes, which the daemons use as an ordinary user. */
@Tag("slow")
class HdfsTest {
    private static final String ROOT = "hdfs://service";
    private static final List<Integer> NAME_NODES = new ArrayList<>();

    private static Process server;
    private static TestCluster cluster;
    private static DistributedFileSystem hdfs;
    private static Connection connection;

    @BeforeAll
    static void start(@TempDir java.nio.file.Path directory) throws Exception {
        try (ServerSocket first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            NAME_NODES.addAll(List.of(first.getLocalPort(), second.getLocalPort()));
        }
        startHdfs(directory);
        SiteSettings settings = SiteSettings.NO_CLOUD.and(Map.of(
                "dfs.nameservices", "service",
                "dfs.ha.namenodes.service", "a,b",
                "dfs.namenode.rpc-address.service.a", "127.0.0.1:" + NAME_NODES.getFirst(),
                "dfs.namenode.rpc-address.service.b", "127.0.0.1:" + NAME_NODES.getLast(),
                "dfs.client.failover.proxy.provider.service",
                        "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider"));
        Configuration configuration = new Configuration();
        settings.values().forEach(configuration::set);
        hdfs = (DistributedFileSystem) FileSystem.newInstance(new Path(ROOT + "/").toUri(), configuration);
        hdfs.setPermission(new Path("/"), new FsPermission("777"));
        hdfs.addCachePool(new CachePoolInfo("hot").setMode(new FsPermission("777")));
        cluster = TestCluster.start(
                "name-service",
                1,
                options -> options.withWarehouse(ROOT + "/warehouse"),
                settings,
                Map.of("HADOOP_USER_NAME", "ordinary"));
        Numbers.create(cluster, "default", Files.createDirectory(directory.resolve("numbers")));
        connection = cluster.connect();
        execute(connection, "set max_metadata_staleness_s=0");
    }

    private static void startHdfs(java.nio.file.Path directory) throws IOException {
        List<String> command = new ArrayList<>(List.of(Program.java(), "-cp", Program.join(Program.HDFS.classPath())));
        command.addAll(Program.HDFS.javaArguments(
                List.of(),
                List.of(
                        directory.resolve("hdfs").toString(),
                        NAME_NODES.getFirst() + "," + NAME_NODES.getLast(),
                        "127.0.0.1",
                        "127.0.0.2",
                        "127.0.0.3")));
        var log = directory.resolve("hdfs.log");
        server = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
        Polling.until(
                Watch.PATIENCE.multipliedBy(3),
                () -> !server.isAlive() || Files.readString(log).contains("HDFS is ready"));
        assertThat(log).content().contains("HDFS is ready");
    }

    @AfterAll
    static void stop() throws Exception {
        cluster.close();
        hdfs.close();
        server.destroyForcibly().waitFor();
    }

    @Test
    void queriesAndWritesGoOnAfterAFailOver() throws Exception {
        execute(connection, "create table moved as select n from numbers");
        assertThat(rows(connection, "select sum(n) from moved")).containsExactly(Numbers.RIGHT_SUM);
        assertThat(Watch.gauge(cluster, "impalad-0", "file_handles_cached")).isPositive();

        var request = new HAServiceProtocol.StateChangeRequestInfo(HAServiceProtocol.RequestSource.REQUEST_BY_USER);
        try (var first = nameNode(NAME_NODES.getFirst());
                var second = nameNode(NAME_NODES.getLast())) {
            first.transitionToStandby(request);
            second.transitionToActive(request);
        }

        execute(connection, "insert into moved select cast(-2 * n as int) from numbers");
        assertThat(rows(connection, "select -sum(n) from moved")).containsExactly(Numbers.RIGHT_SUM);
    }

    private static HAServiceProtocolClientSideTranslatorPB nameNode(int port) throws IOException {
        return new HAServiceProtocolClientSideTranslatorPB(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port), new Configuration());
    }

    @Test
    void aTableKeepsItsSummariesWhenARenameMovesItsDirectory() throws Exception {
        execute(
                connection,
                "create table old partitioned by (p) as select n, n % 2 p from numbers",
                "compute incremental stats old",
                "alter table old rename to young");

        assertThat(partitions("young").getFirst()).contains("/young/");
        assertThat(rows(connection, "compute incremental stats young"))
                .containsExactly("Updated 0 partition(s) and 1 column(s).");
    }

    @Test
    void erasureCodedFilesAreWrittenReadAndShown() throws Exception {
        hdfs.enableErasureCodingPolicy("XOR-2-1-1024k");
        execute(connection, "create table coded (n bigint, h bigint) stored as parquet location '" + ROOT + "/coded'");
        hdfs.setErasureCodingPolicy(new Path("/coded"), "XOR-2-1-1024k");
        String source = "select a.n * 800 + b.n n, murmur_hash(a.n * 800 + b.n) h from numbers a, numbers b";

        execute(connection, "insert into coded " + source);

        String digest = "select sum(n), sum(h % 1000) from ";
        assertThat(rows(connection, digest + "coded")).isEqualTo(rows(connection, digest + "(" + source + ") t"));
        assertThat(rows(connection, "show files in coded")).isNotEmpty().allMatch(row -> row.endsWith("XOR-2-1-1024k"));
    }

    @Test
    void aWriteToAReadOnlyPlaceIsRefusedWhenItIsPlanned() throws Exception {
        hdfs.mkdirs(new Path("/locked"), new FsPermission("755"));
        execute(
                connection,
                "create external table locked (n int) location '" + ROOT + "/locked'",
                "create table half (n int) partitioned by (p int)",
                "alter table half add partition (p = 1) location '" + ROOT + "/locked'",
                "insert into half partition (p = 2) values (2)");

        for (String write : List.of(
                "insert into locked values (1)",
                "explain insert into locked values (1)",
                "explain insert into half partition (p = 1) values (1)",
                "explain create table below location '" + ROOT + "/locked/below' as select 1 n")) {
            assertThatThrownBy(() -> execute(connection, write))
                    .hasMessageContainingAll("cannot write to " + ROOT + "/locked", "permission denied");
        }
        assertThatThrownBy(() -> execute(connection, "insert into half values (3, 2), (4, 1)"))
                .hasMessageContaining("permission denied");
        assertThat(rows(connection, "select n from half")).containsExactly("2");
    }

    @Test
    void directivesFollowTablesAndPartitions() throws Exception {
        execute(
                connection,
                "create table hot (n int) partitioned by (p int) stored as textfile cached in 'hot' with replication = 2",
                "insert into hot values (1, 1)",
                "alter table hot add partition (p = 2) uncached partition (p = 3)");
        assertThat(directives()).containsExactlyInAnyOrder("hot 2", "p=1 2", "p=3 2");
        assertThat(Polling.until(
                        Watch.PATIENCE, () -> partitions("hot").getFirst().contains("2B, 2B, 2, TEXT")))
                .isTrue();
        assertThat(partitions("hot").get(1)).contains("NOT CACHED, NOT CACHED");

        execute(
                connection,
                "alter table hot partition (p = 1) set uncached",
                "alter table hot partition (p = 2) set cached in 'hot'",
                "alter table hot drop partition (p = 3)",
                "alter table hot partition (p = 2) set location '" + ROOT + "/other'",
                "alter table hot rename to warm");
        assertThat(directives()).containsExactlyInAnyOrder("warm 2", "other 1");

        execute(connection, "alter table warm set uncached");
        assertThat(directives()).isEmpty();
        execute(connection, "alter table warm set cached in 'hot'", "create table made cached in 'hot' as select 1 n");
        assertThat(directives()).containsExactlyInAnyOrder("warm 1", "p=1 1", "other 1", "made 1");
        execute(connection, "drop table warm", "drop table made");
        assertThat(directives()).isEmpty();
    }

    @Test
    void nothingIsMadeThatCannotBeCachedAsItAsks() throws Exception {
        assertThatThrownBy(() -> execute(connection, "create table cold (n int) cached in 'cold'"))
                .hasMessageContaining("no cache pool 'cold'");
        assertThatThrownBy(() -> execute(connection, "alter table numbers set cached in 'hot'"))
                .hasMessageContaining("it is not on HDFS");
        assertThat(rows(connection, "show tables like 'cold'")).isEmpty();
    }

    private static List<String> partitions(String table) {
        try {
            return rows(connection, "show partitions " + table);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** The last part of each one's path, and its replication. */
    private static List<String> directives() throws IOException {
        List<String> found = new ArrayList<>();
        for (var all = hdfs.listCacheDirectives(null); all.hasNext(); ) {
            var directive = all.next().getInfo();
            found.add(directive.getPath().getName() + " " + directive.getReplication());
        }
        return found;
    }
}
