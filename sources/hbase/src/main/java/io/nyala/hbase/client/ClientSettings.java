package io.nyala.hbase.client;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;

/**
 * Makes the client's settings from HBase's defaults, Hadoop's settings, {@code hbase-site.xml} and a table's own.
 *
 * @param environment the daemon's variables
 */
record ClientSettings(Configuration hadoop, Map<String, String> environment) {
    static final String QUORUM = "hbase.zookeeper.quorum";

    /** Other settings name classes and files, which the owner of a table must not choose for a daemon. */
    static final Set<String> OF_TABLES =
            Set.of(QUORUM, "hbase.zookeeper.property.clientPort", "zookeeper.znode.parent");

    private static final String SITE_FILE = "hbase-site.xml";
    private static final String CLIENT_QUORUM = "hbase.client.zookeeper.quorum";
    private static final String REGISTRY = "hbase.client.registry.impl";
    private static final List<String> ADDRESSES_WITHOUT_ZOOKEEPER =
            List.of("hbase.client.bootstrap.servers", "hbase.masters");
    private static final List<String> TIMEOUTS = List.of(
            "hbase.rpc.timeout",
            "hbase.rpc.read.timeout",
            "hbase.rpc.write.timeout",
            "hbase.client.operation.timeout",
            "hbase.client.meta.operation.timeout",
            "hbase.client.scanner.timeout.period");

    /** The file is read each time, so one that was missing or wrong takes effect without a restart. */
    Configuration with(Map<String, String> ofTable, Duration timeout) {
        Configuration given = new Configuration(hadoop);
        siteFile().ifPresent(file -> load(file, given));
        if (ofTable.containsKey(QUORUM)) {
            List.of(CLIENT_QUORUM, "hbase.client.zookeeper.property.clientPort", REGISTRY)
                    .forEach(given::unset);
        }
        ofTable.forEach(given::set);
        // HBase's own defaults would lead to this machine, where some other ZooKeeper may be.
        if (address(given).isEmpty()) {
            throw new NyalaException(
                    ErrorCode.INVALID_OPTION,
                    "nothing says where HBase is. Set %s as a property of the table, or in an %s in HBASE_CONF_DIR or HADOOP_CONF_DIR for every daemon"
                            .formatted(QUORUM, SITE_FILE));
        }
        Configuration settings = new Configuration(/* loadDefaults= */ false);
        settings.addResource("hbase-default.xml");
        HBaseConfiguration.merge(settings, given);
        TIMEOUTS.forEach(name -> settings.setLong(name, timeout.toMillis()));
        return settings;
    }

    /** Where the client starts to look for the servers. */
    static Optional<String> address(Configuration settings) {
        boolean usesZooKeeper = settings.get(REGISTRY, "ZKConnectionRegistry").endsWith("ZKConnectionRegistry");
        return (usesZooKeeper ? List.of(CLIENT_QUORUM, QUORUM) : ADDRESSES_WITHOUT_ZOOKEEPER)
                .stream()
                        .map(name -> settings.getTrimmed(name, ""))
                        .filter(address -> !address.isEmpty())
                        .findFirst();
    }

    private Optional<Path> siteFile() {
        return Stream.of("HBASE_CONF_DIR", "HADOOP_CONF_DIR")
                .map(variable -> environment.getOrDefault(variable, ""))
                .filter(directory -> !directory.isBlank())
                .map(directory -> Path.of(directory, SITE_FILE))
                .filter(Files::exists)
                .findFirst();
    }

    private static void load(Path file, Configuration settings) {
        try {
            settings.addResource(
                    new org.apache.hadoop.fs.Path(file.toAbsolutePath().toUri()));
            // Hadoop parses lazily.
            settings.size();
        } catch (RuntimeException e) {
            throw new NyalaException(ErrorCode.INVALID_OPTION, "cannot parse " + file + ": " + e.getMessage(), e);
        }
    }
}
