package io.nyala.testing.hbase;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.slf4j.LoggerFactory;

/**
 * The main class of a process with ZooKeeper, a master and two region servers, all on loopback. Its arguments are a
 * directory and ZooKeeper's port. It prints a line when it is ready, answers each line of its input with the number of
 * open scanners, and ends with that input.
 */
final class StandaloneHBase {
    static final String READY = "ready";

    private static final String SETTINGS = """
            hbase.zookeeper.quorum=127.0.0.1
            hbase.master.hostname=localhost
            hbase.unsafe.regionserver.hostname=localhost
            hbase.master.ipc.address=127.0.0.1
            hbase.regionserver.ipc.address=127.0.0.1
            hbase.master.port=0
            hbase.master.start.timeout.localHBaseCluster=90000
            hbase.master.init.timeout.localHBaseCluster=90000
            hbase.regionserver.port=0
            hbase.master.info.port=-1
            hbase.regionserver.info.port=-1
            hbase.wal.provider=filesystem
            hbase.unsafe.stream.capability.enforce=false
            hbase.procedure.store.wal.use.hsync=false
            hbase.master.wait.on.regionservers.mintostart=2
            hbase.master.wait.on.regionservers.maxtostart=2
            hbase.regionserver.msginterval=200
            hbase.regionserver.handler.count=4
            hbase.procedure.remote.dispatcher.delay.msec=10
            hbase.assignment.dispatch.wait.msec=10
            hbase.netty.worker.count=2
            hbase.use.dynamic.jars=false
            """;

    private static volatile LocalHBaseCluster cluster;

    private StandaloneHBase() {}

    public static void main(String[] arguments) {
        Thread.ofPlatform().daemon().start(StandaloneHBase::answerParent);
        try {
            start(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
            System.out.println(READY);
        } catch (IOException | InterruptedException | RuntimeException | LinkageError e) {
            LoggerFactory.getLogger(StandaloneHBase.class).error("HBase did not start", e);
            Runtime.getRuntime().halt(1);
        }
    }

    private static void start(Path directory, int port) throws IOException, InterruptedException {
        Configuration settings = HBaseConfiguration.create();
        SETTINGS.lines().map(line -> line.split("=", 2)).forEach(pair -> settings.set(pair[0], pair[1]));
        settings.set("hbase.tmp.dir", directory.toString());
        settings.set("hbase.rootdir", directory.resolve("data").toUri().toString());
        settings.setInt("hbase.zookeeper.property.clientPort", port);
        MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(settings);
        zooKeeper.addClientPort(port);
        if (zooKeeper.startup(directory.resolve("zookeeper").toFile()) != port) {
            throw new IOException("the port " + port + " is in use");
        }
        // Otherwise the two servers would clash over the names of their metrics.
        DefaultMetricsSystem.setMiniClusterMode(true);
        cluster = new LocalHBaseCluster(settings, 1, 2);
        cluster.startup();
    }

    private static void answerParent() {
        while (IO.readln() != null) {
            System.out.println(cluster.getRegionServers().stream()
                    .mapToInt(server ->
                            server.getRegionServer().getRSRpcServices().getScannersCount())
                    .sum());
        }
        Runtime.getRuntime().halt(0);
    }
}
