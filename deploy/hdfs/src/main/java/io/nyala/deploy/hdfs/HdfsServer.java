package io.nyala.deploy.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.io.nativeio.NativeIO;

/** A NameNode on 127.0.0.1 and a DataNode on each given address. With two ports there are two NameNodes, of which
 * the first is active. Prints {@value #READY} once files can be read. */
public final class HdfsServer {
    private static final String READY = "HDFS is ready";

    private HdfsServer() {}

    public static void main(String[] args) {
        if (args.length < 3) {
            System.err.println("usage: HdfsServer DIRECTORY NAMENODE_PORT[,STANDBY_PORT] DATANODE_ADDRESS...");
            System.exit(2);
        }
        try {
            serve(
                    Path.of(args[0]).toAbsolutePath(),
                    Stream.of(args[1].split(",", -1)).map(Integer::valueOf).toList(),
                    List.of(args).subList(2, args.length));
        } catch (Throwable failure) {
            // Hadoop leaves threads behind that would keep a server that never started alive.
            failure.printStackTrace();
            System.err.println("hdfs: " + failure);
            System.exit(1);
        }
    }

    private static void serve(Path directory, List<Integer> ports, List<String> addresses)
            throws IOException, InterruptedException {
        // Written last, so that a first start that was cut short is begun again.
        Path formatted = directory.resolve("formatted");
        boolean isNew = !Files.exists(formatted);
        confineTo(directory);
        // Locking the pages of cached blocks would need Hadoop's native library.
        NativeIO.POSIX.setCacheManipulator(new NativeIO.POSIX.NoMlockCacheManipulator());
        MiniDFSCluster cluster = new MiniDFSCluster.Builder(configuration(directory), directory.toFile())
                .format(isNew)
                .nnTopology(topology(ports))
                .numDataNodes(addresses.size())
                .storagesPerDatanode(1)
                .skipFsyncForTesting(false)
                .checkDataNodeHostConfig(true)
                .checkDataNodeAddrConfig(true)
                .dataNodeConfOverlays(
                        addresses.stream().map(HdfsServer::dataNode).toArray(Configuration[]::new))
                .build();
        if (ports.size() > 1) {
            cluster.transitionToActive(0);
        }
        cluster.waitActive();
        if (isNew) {
            Files.createFile(formatted);
        }
        System.out.println(READY);
        cluster.getNameNode(0).join();
    }

    private static MiniDFSNNTopology topology(List<Integer> ports) {
        if (ports.size() == 1) {
            return MiniDFSNNTopology.simpleSingleNN(ports.getFirst(), /* nameNodeHttpPort= */ 0);
        }
        MiniDFSNNTopology.NSConf service = new MiniDFSNNTopology.NSConf("service");
        ports.forEach(port -> service.addNN(new MiniDFSNNTopology.NNConf("nn" + port).setIpcPort(port)));
        return new MiniDFSNNTopology().addNameservice(service);
    }

    /** Keeps Hadoop's scratch files in the directory, and its look-ups of loopback addresses away from slow DNS. */
    private static void confineTo(Path directory) throws IOException {
        Path scratch = Files.createDirectories(directory.resolve("scratch"));
        byte[] hostName =
                new ProcessBuilder("uname", "-n").start().getInputStream().readAllBytes();
        Path hosts = Files.writeString(scratch.resolve("hosts"), "127.0.0.1 localhost " + new String(hostName, UTF_8));
        System.setProperty("jdk.net.hosts.file", hosts.toString());
        System.setProperty("test.build.data", scratch.toString());
    }

    private static Configuration configuration(Path directory) {
        Configuration configuration = new HdfsConfiguration();
        kerberosSettings().ifPresent(configuration::addResource);
        configuration.setInt("dfs.replication", 1);
        // Each DataNode's overlay fills this in. Builder.hosts() would resolve every address to 127.0.0.1.
        configuration.set("dfs.datanode.hostname", "${" + SourceAddressSocketFactory.ADDRESS + "}");
        configuration.set(
                "hadoop.http.temp.dir", directory.resolve("scratch/web").toString());
        // Every client calls from 127.0.0.1, so that DataNode would get all the blocks.
        configuration.setBoolean("dfs.namenode.block-placement-policy.default.prefer-local-node", false);
        configuration.setLong("dfs.datanode.max.locked.memory", 64 << 20);
        configuration.setLong("dfs.namenode.path.based.cache.refresh.interval.ms", 2000);
        configuration.setLong("dfs.cachereport.intervalMsec", 2000);
        // Small blocks let small files spread over the DataNodes.
        configuration.setLong("dfs.namenode.fs-limits.min-block-size", 4096);
        // Only 127.0.0.1 has a name to look up.
        configuration.setBoolean("dfs.namenode.datanode.registration.ip-hostname-check", false);
        return configuration;
    }

    /** The daemons' settings, only if those turn on Kerberos: otherwise they may well describe another HDFS. */
    private static Optional<Configuration> kerberosSettings() {
        Configuration settings = new Configuration(/* loadDefaults= */ false);
        String directory = System.getenv("HADOOP_CONF_DIR");
        if (directory != null) {
            settings.addResource(new org.apache.hadoop.fs.Path(
                    Path.of(directory, "core-site.xml").toUri()));
        }
        return Optional.of(settings).filter(_ -> "kerberos".equals(settings.get("hadoop.security.authentication")));
    }

    private static Configuration dataNode(String address) {
        Configuration overlay = new Configuration(false);
        overlay.set("dfs.datanode.address", address + ":0");
        overlay.set("dfs.datanode.ipc.address", address + ":0");
        overlay.set("dfs.datanode.http.address", address + ":0");
        overlay.set(SourceAddressSocketFactory.ADDRESS, address);
        overlay.set("hadoop.rpc.socket.factory.class.default", SourceAddressSocketFactory.class.getName());
        return overlay;
    }
}
