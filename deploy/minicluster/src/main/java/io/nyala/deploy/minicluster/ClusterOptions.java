package io.nyala.deploy.minicluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What to start.
 *
 * @param hdfs whether the warehouse is on HDFS, with a DataNode beside each impalad
 * @param warehouse its location, if it is not in the cluster's directory or on its HDFS
 * @param flags extra flags by the name of a daemon; those under {@value #EVERY_IMPALAD} go to every impalad
 */
public record ClusterOptions(
        int impalads, boolean hdfs, Optional<String> warehouse, Ports ports, Map<String, List<String>> flags) {
    public static final String EVERY_IMPALAD = "impalad";

    static final String METASTORE = "metastore";

    /** The eleventh would have statestored's web port. */
    static final int MAX_IMPALADS = 10;

    public ClusterOptions {
        if (impalads < 1 || impalads > MAX_IMPALADS) {
            throw new IllegalArgumentException(
                    "the number of impalads must be from 1 to " + MAX_IMPALADS + ", not " + impalads);
        }
        if (warehouse
                .filter(location -> !location.matches("[a-z][a-z0-9]*://[^/<&]*/[^<&]+"))
                .isPresent()) {
            throw new IllegalArgumentException(
                    "the warehouse must be a directory such as gs://bucket/warehouse, not " + warehouse.get());
        }
        flags = Map.copyOf(flags);
    }

    /** A cluster on the local file system. */
    public static ClusterOptions of(int impalads, Ports ports) {
        return new ClusterOptions(impalads, false, Optional.empty(), ports, Map.of());
    }

    public ClusterOptions withHdfs() {
        return new ClusterOptions(impalads, true, warehouse, ports, flags);
    }

    public ClusterOptions withWarehouse(String location) {
        return new ClusterOptions(impalads, hdfs, Optional.of(location), ports, flags);
    }

    /** Adds a flag for {@code metastore}, {@code statestored}, {@code catalogd}, {@code impalad-N} or {@value #EVERY_IMPALAD}. */
    public ClusterOptions withFlag(String daemon, String flag) {
        Map<String, List<String>> more = new HashMap<>(flags);
        more.put(
                daemon, Stream.concat(flagsOf(daemon).stream(), Stream.of(flag)).toList());
        return new ClusterOptions(impalads, hdfs, warehouse, ports, more);
    }

    /** Adds a flag for statestored, catalogd and every impalad. */
    public ClusterOptions withFlagForAll(String flag) {
        return withFlag("statestored", flag).withFlag("catalogd", flag).withFlag(EVERY_IMPALAD, flag);
    }

    /** Sets the memory limit of each impalad, and with it the heap. */
    public ClusterOptions withMemory(String size) {
        return withFlag(EVERY_IMPALAD, "--mem_limit=" + size);
    }

    /** A metastore that writes no notification log, so that catalogd polls it. */
    public ClusterOptions withoutNotificationLog() {
        return withFlag(METASTORE, "--notification_log=false");
    }

    List<String> flagsOf(String daemon) {
        return flags.getOrDefault(daemon, List.of());
    }
}
