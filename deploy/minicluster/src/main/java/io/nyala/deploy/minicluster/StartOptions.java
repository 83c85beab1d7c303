package io.nyala.deploy.minicluster;

import io.nyala.daemon.flag.ByteSize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line of {@code minicluster start}. */
final class StartOptions {
    @Option(names = "--impalads", paramLabel = "N", description = "How many impalads, up to 10. Default: 1.")
    int impalads = 1;

    @Option(
            names = "--hdfs",
            description = "Keep the warehouse on HDFS, with a DataNode beside each impalad. "
                    + "A directory that has had HDFS always starts it.")
    boolean hdfs;

    @Option(
            names = "--warehouse",
            paramLabel = "URI",
            description =
                    "Keep new tables there, such as gs://bucket/warehouse. Its settings come from HADOOP_CONF_DIR.")
    @Nullable
    String warehouse;

    @Option(names = "--no-notification-log", description = "Run the metastore without a log of its changes.")
    boolean noNotificationLog;

    @Option(
            names = "--mem",
            paramLabel = "SIZE",
            description = "Each impalad's memory limit, such as 2g. By default they share half of the machine.")
    @Nullable
    String memory;

    @Option(
            names = "--daemon-flag",
            paramLabel = "--NAME=VALUE",
            description = "A flag for statestored, catalogd and every impalad, such as --flagfile=security.flags.")
    List<String> commonFlags = new ArrayList<>();

    @Option(names = "--impalad-flag", paramLabel = "--NAME=VALUE", description = "A flag for every impalad.")
    List<String> impaladFlags = new ArrayList<>();

    @Option(
            names = "--flag",
            paramLabel = "DAEMON:--NAME=VALUE",
            description = "A flag for one daemon, as in impalad-1:--is_coordinator=false.")
    List<String> daemonFlags = new ArrayList<>();

    @Option(
            names = "--port-offset",
            paramLabel = "N|auto",
            description = "Add N to every port. With auto, move them only if some are taken.")
    String portOffset = "0";

    ClusterOptions resolve(Minicluster cluster) throws IOException {
        ClusterOptions options = ClusterOptions.of(impalads, ports(cluster));
        if (memory != null) {
            requireSize(memory);
            options = options.withMemory(memory);
        }
        if (warehouse != null) {
            options = options.withWarehouse(warehouse);
        }
        if (noNotificationLog) {
            options = options.withoutNotificationLog();
        }
        for (String flag : commonFlags) {
            options = options.withFlagForAll(flag);
        }
        for (String flag : impaladFlags) {
            options = options.withFlag(ClusterOptions.EVERY_IMPALAD, flag);
        }
        for (String flag : daemonFlags) {
            int colon = flag.indexOf(':');
            if (colon < 0) {
                throw new IllegalArgumentException("--flag takes DAEMON:--NAME=VALUE, not " + flag);
            }
            options = options.withFlag(flag.substring(0, colon), flag.substring(colon + 1));
        }
        return hdfs ? options.withHdfs() : options;
    }

    private static void requireSize(String text) {
        try {
            ByteSize.parse(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("bad value '" + text + "' for --mem: " + e.getMessage(), e);
        }
    }

    private Ports ports(Minicluster cluster) throws IOException {
        if (portOffset.matches("\\d{1,9}")) {
            return new Ports(Integer.parseInt(portOffset));
        }
        if (!portOffset.equals("auto")) {
            throw new IllegalArgumentException("--port-offset takes a number or auto, not " + portOffset);
        }
        Optional<Ports> inUse = cluster.portsInUse();
        if (inUse.isPresent()) {
            return inUse.get();
        }
        return Ports.DEFAULT.areFree() ? Ports.DEFAULT : Ports.free();
    }
}
