package io.nyala.deploy.minicluster;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * What a cluster's directory remembers between starts. The metastore's locations name the NameNode's port, and each
 * block has one replica, so a directory that once had HDFS keeps it, with that port and all its DataNodes.
 *
 * @param options those of the last start
 * @param dataNodes zero if there is no HDFS
 */
record ClusterState(ClusterOptions options, int dataNodes, int nameNodePort) {
    private static final String FORMAT = "1";
    private static final String WAREHOUSE = "warehouse";
    private static final String FLAGS = "flags.";
    private static final String FLAG_SEPARATOR = "\n";

    /** The state after starting with these options. */
    static ClusterState after(Optional<ClusterState> before, ClusterOptions options) {
        Optional<ClusterState> withHdfs = before.filter(ClusterState::hasHdfs);
        if (withHdfs.isEmpty()) {
            return new ClusterState(
                    options,
                    options.hdfs() ? options.impalads() : 0,
                    options.ports().nameNode());
        }
        int dataNodes = Math.max(withHdfs.get().dataNodes, options.impalads());
        return new ClusterState(options.withHdfs(), dataNodes, withHdfs.get().nameNodePort);
    }

    boolean hasHdfs() {
        return dataNodes > 0;
    }

    static Optional<ClusterState> read(Path file) throws IOException {
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        Properties saved = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            saved.load(reader);
            String format = saved.getProperty("format", "unknown");
            if (!format.equals(FORMAT)) {
                throw new MiniclusterException(
                        "%s has format %s, and this version reads only format %s: use another --dir"
                                .formatted(file, format, FORMAT));
            }
            return Optional.of(parse(saved));
        } catch (IllegalArgumentException e) {
            throw new MiniclusterException(file + " is damaged: " + e.getMessage(), e);
        }
    }

    private static ClusterState parse(Properties saved) {
        int dataNodes = number(saved, "datanodes");
        ClusterOptions options = ClusterOptions.of(number(saved, "impalads"), new Ports(number(saved, "port.offset")));
        if (saved.containsKey(WAREHOUSE)) {
            options = options.withWarehouse(saved.getProperty(WAREHOUSE));
        }
        for (String key : saved.stringPropertyNames()) {
            if (key.startsWith(FLAGS)) {
                for (String flag : List.of(saved.getProperty(key).split(FLAG_SEPARATOR, -1))) {
                    options = options.withFlag(key.substring(FLAGS.length()), flag);
                }
            }
        }
        return new ClusterState(
                dataNodes > 0 ? options.withHdfs() : options, dataNodes, number(saved, "namenode.port"));
    }

    private static int number(Properties saved, String key) {
        return Integer.parseInt(saved.getProperty(key, "no " + key));
    }

    void write(Path file) throws IOException {
        Properties saved = new Properties();
        saved.setProperty("format", FORMAT);
        saved.setProperty("impalads", String.valueOf(options.impalads()));
        saved.setProperty("port.offset", String.valueOf(options.ports().offset()));
        saved.setProperty("datanodes", String.valueOf(dataNodes));
        saved.setProperty("namenode.port", String.valueOf(nameNodePort));
        options.warehouse().ifPresent(location -> saved.setProperty(WAREHOUSE, location));
        options.flags()
                .forEach((daemon, flags) -> saved.setProperty(FLAGS + daemon, String.join(FLAG_SEPARATOR, flags)));
        Path draft = file.resolveSibling(file.getFileName() + ".draft");
        try (Writer writer = Files.newBufferedWriter(draft)) {
            saved.store(writer, "Written by nyala minicluster start");
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
